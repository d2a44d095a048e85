import { Stage } from "./stage/Stage.tsx";
import { useRun } from "../../app/state/hooks.ts";
import { useStore } from "../../app/state/store.ts";
import { useSmallScreen } from "../../ui/theme/preferences.ts";
import { Scrubber } from "./timeline/Scrubber.tsx";
import { Transport } from "./timeline/Transport.tsx";
import { Guard, onDemand } from "../../ui/Guard.tsx";
import { Scoreboard } from "./Scoreboard.tsx";

const Panels = onDemand(async () => (await import("./panels/Panels.tsx")).Panels);
const Drawer = onDemand(async () => (await import("./diagrams/Drawer.tsx")).Drawer);

export function ReplayScreen() {
  const { replay } = useRun();
  const small = useSmallScreen();
  const ready = useStore((state) => state.drawn) && replay !== null;
  const panelChosen = useStore((state) => state.panel !== null);
  // A small screen has room for one of the two.
  const drawerOpen = useStore((state) => state.drawer !== null) && !(small && panelChosen);
  return (
    <main className="replay-screen">
      <Scoreboard />
      <Stage />
      <Scrubber />
      <Transport />
      {(panelChosen || !small) && (
        <aside className="side" aria-label="Panels">
          <Guard name="panel" resetKey={replay}>
            {ready && <Panels />}
          </Guard>
        </aside>
      )}
      {drawerOpen && (
        <section className="drawer" aria-label="Diagrams">
          <Guard name="diagram" resetKey={replay}>
            {ready && <Drawer />}
          </Guard>
        </section>
      )}
    </main>
  );
}
