import { X, ZoomIn, ZoomOut } from "lucide-react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { Tabs } from "../../../ui/Tabs.tsx";
import { LedgerDiagram } from "./LedgerDiagram.tsx";
import { SeriesDiagram } from "./SeriesDiagram.tsx";
import { CorridorPicker, TimeSpaceDiagram } from "./TimeSpaceDiagram.tsx";
import "./diagrams.css";

const TABS = {
  "time-space": { title: "Time–space", Content: TimeSpaceDiagram },
  ledger: { title: "Ledger", Content: LedgerDiagram },
  series: { title: "Series", Content: SeriesDiagram },
};

export function Drawer() {
  const { showDiagram, zoomTo, zoomInOnPlayhead } = useController();
  const drawer = useSelect((state) => state.drawer ?? "time-space");
  const zoomed = useSelect((state) => state.range !== null);
  return (
    <Tabs label="Diagrams" tabs={TABS} value={drawer} onChange={showDiagram}>
      {zoomed && drawer !== "ledger" && (
        <IconButton icon={ZoomOut} label="Whole episode" text onClick={() => zoomTo(null)} />
      )}
      {drawer !== "ledger" && (
        <IconButton
          icon={ZoomIn}
          label="Zoom in on the playhead"
          className="medium-only"
          onClick={zoomInOnPlayhead}
        />
      )}
      {drawer === "time-space" && <CorridorPicker />}
      <IconButton
        icon={X}
        label="Close the diagrams"
        className="medium-only"
        onClick={() => showDiagram(null)}
      />
    </Tabs>
  );
}
