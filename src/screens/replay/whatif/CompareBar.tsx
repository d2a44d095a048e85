import { GitCompareArrows, X } from "lucide-react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { canOverlay, layoutOf, sideName } from "../../../app/replay/state.ts";
import type { View } from "../../../../engine/input/view.ts";
import { IconButton, Segmented, Select } from "../../../ui/controls.tsx";
import { Outcome } from "./Outcome.tsx";
import "./whatif.css";

/** Says which of two timelines is shown, and how they differ. It is there whenever there are two. */
export function CompareBar() {
  const { playback, editing, focusOn, chooseLayout } = useController();
  const comparison = useSelect((state) => state.comparison);
  const first = useSelect((state) => sideName(state, "base"));
  const second = useSelect((state) => sideName(state, "other"));
  const focus = useSelect((state) => state.focus);
  const layout = useSelect(layoutOf);
  const versus = useSelect((state) => state.versus !== null);
  const ghosts = useSelect(canOverlay);
  if (!comparison) return null;

  const { firstDifference, partial } = comparison;
  const noDifference = partial ? "No difference before that" : "No difference";
  const layouts: [View["layout"], string][] = [
    ["ghosts", "Ghosts"],
    ["split", "Two boards"],
    ["single", "One board"],
  ];
  return (
    <div className="compare-bar" data-testid="compare-bar">
      <Segmented
        label="Timeline shown"
        value={focus}
        options={[
          ["base", first],
          ["other", second],
        ]}
        onChange={focusOn}
      />
      <Select label="Layout" value={layout} options={layouts.slice(ghosts ? 0 : 1)} onChange={chooseLayout} />
      <Outcome />
      <IconButton
        icon={GitCompareArrows}
        label={firstDifference === null ? noDifference : `First difference: tick ${firstDifference}`}
        text
        disabled={firstDifference === null}
        onClick={() => playback.seek(firstDifference ?? 0)}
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
