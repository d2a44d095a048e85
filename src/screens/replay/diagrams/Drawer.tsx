import { Maximize2, Minimize2, X } from "lucide-react";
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
  const { showDiagram, toggle } = useController();
  const drawer = useSelect((state) => state.drawer ?? "time-space");
  const fills = useSelect((state) => state.diagramFills);
  return (
    <Tabs label="Diagrams" tabs={TABS} value={drawer} onChange={showDiagram}>
      {drawer === "time-space" && <CorridorPicker />}
      <IconButton
        icon={fills ? Minimize2 : Maximize2}
        label={fills ? "Bring back the board" : "Fill the window"}
        onClick={() => toggle("diagramFills")}
      />
      <IconButton
        icon={X}
        label="Close the diagrams"
        className="medium-only"
        onClick={() => showDiagram(null)}
      />
    </Tabs>
  );
}
