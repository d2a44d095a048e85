import { useController, useSelect } from "../../../app/hooks.ts";
import { shownPanel } from "../../../../engine/input/view.ts";
import { onDemand } from "../../../ui/on-demand.tsx";
import { Tabs } from "../../../ui/Tabs.tsx";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { GoalNote } from "../stage/Goal.tsx";
import { InspectPanel } from "./InspectPanel.tsx";
import { LogPanel } from "./LogPanel.tsx";
import { SummaryPanel } from "../summary/SummaryPanel.tsx";
import { TurnPanel } from "./TurnPanel.tsx";
import "./panels.css";

const WhatIfPanel = onDemand(async () => (await import("../whatif/WhatIfPanel.tsx")).WhatIfPanel);

function Summary() {
  // A spectator's Summary tells the goal itself.
  const watching = useSelect((state) => state.watching);
  return (
    <>
      {!watching && <GoalNote />}
      <SummaryPanel />
    </>
  );
}

/** A link to a selection lands here. On a small screen, the answer needs all the room. */
function Inspect() {
  const small = useSmallScreen();
  return (
    <>
      {!small && <GoalNote />}
      <InspectPanel />
    </>
  );
}

const TABS = {
  summary: { title: "Summary", Content: Summary },
  inspect: { title: "Inspect", Content: Inspect },
  turn: { title: "Turn", Content: TurnPanel },
  log: { title: "Log", Content: LogPanel },
  "what-if": { title: "What-if", Content: WhatIfPanel },
};

export function Panels() {
  const panel = useSelect(shownPanel);
  return <Tabs label="Panels" tabs={TABS} value={panel} onChange={useController().showPanel} />;
}
