import { GitCompareArrows, X } from "lucide-react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { canOverlay, isStale, layoutOf, sideName } from "../../../app/replay/state.ts";
import type { View } from "../../../app/view.ts";
import { IconButton, Segmented, Select } from "../../../ui/controls.tsx";
import { Delta, SeatMark } from "../../../ui/labels.tsx";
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
  const stale = useSelect(isStale);
  if (!comparison) return null;

  const { firstDifference, partial, likeForLike, caveats, seats } = comparison;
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
      <p className="deltas grow" aria-busy={stale}>
        {(partial || !likeForLike) && (
          <b className={`${partial ? "severe" : "warning"} clipped`} title={caveats.join(" ")}>
            {partial ? "A replay failed its check" : "Unlike episodes"}
          </b>
        )}
        {!partial &&
          seats.map(({ label, before, after }, seat) => (
            <span key={seat} className="row tight" title={`${label}: ${before} → ${after}`}>
              <SeatMark seat={seat} /> <Delta value={after - before} better={likeForLike ? 1 : 0} />
            </span>
          ))}
      </p>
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
        onClick={editing.stopComparing}
      />
    </div>
  );
}
