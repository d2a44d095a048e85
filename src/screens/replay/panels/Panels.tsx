import { useController, useSelect } from "../../../app/hooks.ts";
import { shownPanel } from "../../../../engine/input/view.ts";
import { onDemand } from "../../../ui/on-demand.tsx";
import { Tabs } from "../../../ui/Tabs.tsx";
import { InspectPanel } from "./InspectPanel.tsx";
import { LogPanel } from "./LogPanel.tsx";
import { SummaryPanel } from "../summary/SummaryPanel.tsx";
import { TurnPanel } from "./TurnPanel.tsx";
import "./panels.css";

const WhatIfPanel = onDemand(async () => (await import("../whatif/WhatIfPanel.tsx")).WhatIfPanel);

const TABS = {
  summary: { title: "Summary", Content: SummaryPanel },
  inspect: { title: "Inspect", Content: InspectPanel },
  turn: { title: "Turn", Content: TurnPanel },
  log: { title: "Log", Content: LogPanel },
  "what-if": { title: "What-if", Content: WhatIfPanel },
};

export function Panels() {
  const panel = useSelect(shownPanel);
  return <Tabs label="Panels" tabs={TABS} value={panel} onChange={useController().showPanel} />;
}
