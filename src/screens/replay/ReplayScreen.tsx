import { useReplay, useSelect } from "../../app/hooks.ts";
import { Guard } from "../../ui/Guard.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { useSmallScreen } from "../../ui/theme/preferences.ts";
import { Scoreboard } from "./Scoreboard.tsx";
import { Stage } from "./stage/Stage.tsx";
import { Scrubber } from "./timeline/Scrubber.tsx";
import { Transport } from "./timeline/Transport.tsx";

const Panels = onDemand(async () => (await import("./panels/Panels.tsx")).Panels);
const Drawer = onDemand(async () => (await import("./diagrams/Drawer.tsx")).Drawer);

export function ReplayScreen() {
  const replay = useReplay();
  const small = useSmallScreen();
  const ready = useSelect((state) => state.drawn) && replay.scanned;
  const panelChosen = useSelect((state) => state.panel !== null);
  // A small screen has room for one of the two.
  const drawerOpen = useSelect((state) => state.drawer !== null) && !(small && panelChosen);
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
