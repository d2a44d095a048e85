import { GitCompareArrows, X } from "lucide-react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { canOverlay, layoutOf, sideName, sidesOf } from "../../../app/replay/state.ts";
import type { View } from "../../../../engine/input/view.ts";
import { IconButton, Segmented, Select } from "../../../ui/controls.tsx";
import { Outcome } from "./Outcome.tsx";
import "./whatif.css";

/** Says which of two timelines is shown, and how they differ. It is there whenever there are two. */
export function CompareBar() {
  const { playback, editing, focusOn, choose, showFirstDifference } = useController();
  const comparison = useSelect((state) => state.comparison);
  const before = useSelect((state) => sidesOf(state)[0]);
  const after = useSelect((state) => sidesOf(state)[1]);
  const first = useSelect((state) => sideName(state, before));
  const second = useSelect((state) => sideName(state, after));
  const focus = useSelect((state) => state.focus);
  const layout = useSelect(layoutOf);
  const versus = useSelect((state) => state.versus !== null);
  const ghosts = useSelect(canOverlay);
  if (!comparison) return null;

  const { firstDifference, decisions, partial } = comparison;
  const decision = decisions.at(0);
  const parting = decision
    ? `turn ${decision.turn}, ${decision.first.label}`
    : firstDifference !== null && `tick ${firstDifference}`;
  const noDifference = partial ? "No difference before that" : "No difference";
  const layouts: [View["layout"], string][] = [
    ["ghosts", "Ghosts"],
    ["split", "Two boards"],
    ["single", "One board"],
  ];
  return (
    <div className="row compare-bar" data-testid="compare-bar">
      <Segmented
        label="Timeline shown"
        value={focus}
        options={[
          [before, first],
          [after, second],
        ]}
        onChange={focusOn}
      />
      {before === "other" && (
        <kbd className="wide-only" title="Switch between the two">
          v
        </kbd>
      )}
      <Select
        label="Layout"
        value={layout}
        options={layouts.slice(ghosts ? 0 : 1)}
        onChange={(layout) => choose({ layout })}
      />
      <Outcome />
      <IconButton
        icon={GitCompareArrows}
        label={parting ? `First difference: ${parting}` : noDifference}
        text
        disabled={!parting}
        onClick={decision ? showFirstDifference : () => playback.seek(firstDifference ?? 0)}
      />
      <IconButton
        icon={X}
        label={versus ? "Stop comparing" : "Discard the what-if"}
        data-once
        onClick={editing.stopComparing}
      />
    </div>
  );
}
