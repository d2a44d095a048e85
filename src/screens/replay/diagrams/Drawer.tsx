import { X, ZoomIn, ZoomOut } from "lucide-react";
import { setState, useStore } from "../../../app/state/store.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { Tabs } from "../../../ui/Tabs.tsx";
import "./diagrams.css";
import { LedgerDiagram } from "./LedgerDiagram.tsx";
import { zoomInOnPlayhead } from "./range.ts";
import { SeriesDiagram } from "./SeriesDiagram.tsx";
import { CorridorPicker, TimeSpaceDiagram } from "./TimeSpaceDiagram.tsx";

const TABS = {
  "time-space": { title: "Time–space", Content: TimeSpaceDiagram },
  ledger: { title: "Ledger", Content: LedgerDiagram },
  series: { title: "Series", Content: SeriesDiagram },
};

export function Drawer() {
  const drawer = useStore((state) => state.drawer ?? "time-space");
  const zoomed = useStore((state) => state.range !== null);
  return (
    <Tabs label="Diagrams" tabs={TABS} value={drawer} onChange={(chosen) => setState({ drawer: chosen })}>
      {zoomed && drawer !== "ledger" && (
        <IconButton icon={ZoomOut} label="Whole episode" text onClick={() => setState({ range: null })} />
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
        onClick={() => setState({ drawer: null })}
      />
    </Tabs>
  );
}
