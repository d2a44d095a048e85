import { useState } from "react";
import { useReady, useReplay, useSelect } from "../../app/hooks.ts";
import { Guard } from "../../ui/Guard.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { Panes } from "../../ui/Panes.tsx";
import { useShortScreen, useSmallScreen, useUprightScreen } from "../../ui/theme/preferences.ts";
import { Scoreboard } from "./scores/Scoreboard.tsx";
import { Stage } from "./stage/Stage.tsx";
import { Timeline, TimelineRoom } from "./timeline/Timeline.tsx";
import { Transport } from "./timeline/Transport.tsx";

const Panels = onDemand(async () => (await import("./panels/Panels.tsx")).Panels);
const Drawer = onDemand(async () => (await import("./diagrams/Drawer.tsx")).Drawer);

/** The first picture does not wait for the controls, unless it has to wait for its scan anyway. */
function useControlsShown(): boolean {
  const due = useSelect((state) => state.drawn || !state.base.canDraw(state.tick));
  const [shown, setShown] = useState(due);
  if (due && !shown) setShown(true);
  return shown;
}

export function ReplayScreen() {
  const replay = useReplay();
  const [small, upright, short] = [useSmallScreen(), useUprightScreen(), useShortScreen()];
  const ready = useReady();
  const controls = useControlsShown();
  const panelChosen = useSelect((state) => state.panel !== null);
  // A small screen has room for one of the two.
  const drawerOpen = useSelect((state) => state.drawer !== null) && !(small && panelChosen);
  const filled = useSelect((state) => state.diagramFills) && drawerOpen;

  const side = (panelChosen || !small) && !filled && (
    <aside className="side" aria-label="Panels">
      <Guard name="panel" resetKey={replay}>
        {ready && <Panels />}
      </Guard>
    </aside>
  );
  const drawer = drawerOpen && (
    <section className="drawer" aria-label="Diagrams" data-fills={filled || undefined}>
      <Guard name="diagram" resetKey={replay}>
        {ready && <Drawer />}
      </Guard>
    </section>
  );
  const sheet = upright && side;

  return (
    <main className="replay-screen">
      {controls ? (
        <Scoreboard />
      ) : (
        <div className="scoreboard" data-cooperative={replay.rules.cooperative || undefined} />
      )}
      <Panes
        name="panels"
        orientation="horizontal"
        size={small ? "43%" : Math.min(Math.max(350, 0.28 * innerWidth), 460)}
        least={small ? 200 : 300}
        second={!upright && side}
      >
        <div className="main-column">
          {/* Until the user says otherwise, the board keeps a third of the window. */}
          <Panes
            name={sheet ? "sheet" : "diagrams"}
            orientation="vertical"
            size={short ? "48%" : upright ? "44%" : innerHeight < 780 ? "35%" : "37.5%"}
            least={90}
            second={sheet || drawer}
          >
            <Stage covered={filled} controls={controls} />
          </Panes>
          <Guard name="timeline" resetKey={replay}>
            {controls ? <Timeline /> : <TimelineRoom />}
          </Guard>
        </div>
      </Panes>
      {controls ? <Transport /> : <div className="transport" />}
    </main>
  );
}
