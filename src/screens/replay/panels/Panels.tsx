import { setState, useStore } from "../../../app/state/store.ts";
import { shownPanel } from "../../../app/state/view.ts";
import { onDemand } from "../../../ui/Guard.tsx";
import { Tabs } from "../../../ui/Tabs.tsx";
import { InspectPanel } from "./InspectPanel.tsx";
import { LogPanel } from "./LogPanel.tsx";
import "./panels.css";
import { SummaryPanel } from "./SummaryPanel.tsx";
import { TurnPanel } from "./TurnPanel.tsx";

const WhatIfPanel = onDemand(async () => (await import("../whatif/WhatIfPanel.tsx")).WhatIfPanel);

const TABS = {
  summary: { title: "Summary", Content: SummaryPanel },
  inspect: { title: "Inspect", Content: InspectPanel },
  turn: { title: "Turn", Content: TurnPanel },
  log: { title: "Log", Content: LogPanel },
  "what-if": { title: "What-if", Content: WhatIfPanel },
};

export function Panels() {
  const panel = useStore(shownPanel);
  return <Tabs label="Panels" tabs={TABS} value={panel} onChange={(chosen) => setState({ panel: chosen })} />;
}
