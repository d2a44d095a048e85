import { GitCompareArrows, X } from "lucide-react";
import { PARTIAL_COMPARISON } from "../../../../engine/analysis/compare.ts";
import { seek } from "../../../app/playback/transport.ts";
import { canOverlay, layoutOf } from "../stage/picture.ts";
import { setState, sideNames, useStore } from "../../../app/state/store.ts";
import type { View } from "../../../app/state/view.ts";
import { IconButton, Segmented, Select } from "../../../ui/controls.tsx";
import { SeatMark } from "../../../ui/Seat.tsx";
import { useComparison } from "./comparison.ts";
import { Delta } from "./Delta.tsx";
import { stopComparing } from "./editing.ts";
import "./whatif.css";

/** Says which of two timelines is shown, and how they differ. It is there whenever there are two. */
export function CompareBar() {
  const comparison = useComparison();
  const [first, second] = useStore(sideNames);
  const focus = useStore((state) => state.focus);
  const layout = useStore(layoutOf);
  const versus = useStore((state) => state.versus !== null);
  const ghosts = useStore(({ base, other }) => Boolean(base && other && canOverlay(base, other)));
  if (!comparison) return null;

  const { firstDifference, partial, seats } = comparison;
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
        onChange={(chosen) => setState({ focus: chosen })}
      />
      <Select
        label="Layout"
        value={layout}
        options={layouts.slice(ghosts ? 0 : 1)}
        onChange={(chosen) => setState({ layout: chosen })}
      />
      <p className="deltas grow">
        {partial && (
          <b className="severe clipped" title={PARTIAL_COMPARISON}>
            A recording failed its check
          </b>
        )}
        {!partial &&
          seats.map(({ label, before, after }, seat) => (
            <span key={seat} className="row tight" title={`${label}: ${before} → ${after}`}>
              <SeatMark seat={seat} /> <Delta value={after - before} />
            </span>
          ))}
      </p>
      <IconButton
        icon={GitCompareArrows}
        label={
          firstDifference === null
            ? partial
              ? "No difference before that"
              : "No difference"
            : `First difference: tick ${firstDifference}`
        }
        text
        disabled={firstDifference === null}
        onClick={() => seek(firstDifference ?? 0)}
      />
      <IconButton
        icon={X}
        label={versus ? "Stop comparing" : "Discard the what-if"}
        onClick={stopComparing}
      />
    </div>
  );
}
