import { clamp } from "es-toolkit";
import { ScanSearch, ZoomIn, ZoomOut } from "lucide-react";
import { useCallback, useMemo, useRef, useState, type PointerEvent } from "react";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { clockEnd, unfocused, yourSeat } from "../../../app/replay/state.ts";
import { Canvas, useSize, type Scale, type Surface } from "../../../ui/Canvas.tsx";
import { IconButton } from "../../../ui/controls.tsx";
import { whileHeld } from "../../../ui/dom.ts";
import { hindsightOf, useReview, useReviewOf } from "../use-review.ts";
import { TimelineScale } from "./TimelineScale.tsx";
import { describeTick } from "./describe-tick.ts";
import { Drops } from "./Drops.tsx";
import { decisionOf, drawOverview, graphsOf, isRoomy, valueScale } from "./overview.ts";
import { Playhead } from "./Playhead.tsx";
import { PolicyMarks } from "./PolicyMarks.tsx";
import { TimelineKey } from "./TimelineKey.tsx";
import { useMarkerScrub } from "./use-marker-scrub.ts";
import { useTickScale } from "./zoom.ts";
import "./timeline.css";

export function Timeline() {
  const replay = useReplay();
  const scanning = useSelect((state) => state.scanning);
  const compared = useSelect(unfocused);
  const you = useSelect(yourSeat);
  const watching = useSelect((state) => state.watching);
  const { done } = useReview();
  const review = useReviewOf(replay);
  const turns = hindsightOf(review);

  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const x = useTickScale(host, width);
  const [from, to] = x.domain();
  const drawable = replay.scanned && replay.trusts(0) && height > 0;
  const y = useMemo(
    () => drawable && valueScale(graphsOf(replay, compared), height),
    [drawable, replay, compared, height],
  );

  const flag = useMemo(() => {
    const decision = drawable && !watching && decisionOf(replay, turns);
    if (!decision || decision.tick < from || decision.tick > to) return null;
    return { left: x(decision.tick), fliesLeft: decision.tick > (from + to) / 2, text: decision.text };
  }, [drawable, watching, replay, turns, x, from, to]);
  const draw = useCallback(
    (surface: Surface) => drawOverview(surface, x, { replay, compared, turns, flag, you, scanning }),
    [x, replay, compared, turns, flag, you, scanning],
  );

  const markerScrub = useMarkerScrub([from, to]);
  const [pointed, setPointed] = useState<number | null>(null);
  const point = ({ buttons, pointerType, clientX, currentTarget, target }: PointerEvent<HTMLElement>) => {
    const left = clamp(clientX - currentTarget.getBoundingClientRect().left, 0, width);
    setPointed(buttons === 0 && pointerType === "mouse" && target instanceof HTMLInputElement ? left : null);
  };

  return (
    <section className="timeline" aria-label="Timeline" aria-busy={!watching && done < 1}>
      <div className="timeline-bar">
        {replay.scanned && <TimelineKey replay={replay} review={review} />}
        <ZoomButtons />
      </div>
      <div
        ref={host}
        className="scrubber"
        {...markerScrub}
        onPointerMove={point}
        onPointerLeave={() => setPointed(null)}
      >
        <div className="fill window">
          <Canvas draw={draw} />
          <TickSlider x={x} />
          <Playhead from={from} to={to}>
            {watching && <div className="veil" />}
          </Playhead>
        </div>
        {y && <TimelineScale {...{ replay, turns, flag, y }} roomy={isRoomy(height)} />}
        {y && <Drops {...{ replay, turns, x, y, height }} />}
        {y && !watching && <PolicyMarks {...{ replay, x }} />}
        {pointed !== null && (
          <p className="chip chart-tip" style={{ left: pointed, translate: `${(-100 * pointed) / width}%` }}>
            {describeTick(replay, turns, Math.round(x.invert(pointed)), (to - from) / 250, watching)}
          </p>
        )}
      </div>
    </section>
  );
}

/** As tall as the timeline, so that the board keeps its size when that comes. */
export const TimelineRoom = () => (
  <div className="timeline">
    <div className="timeline-bar" />
    <div className="scrubber" />
  </div>
);

/** It always spans the episode, and is stretched under a zoomed timeline so that its ticks still line up. */
function TickSlider({ x }: { x: Scale }) {
  const controller = useController();
  const { scrubTo, holdScrubber } = controller.playback;
  const end = useSelect(clockEnd);
  const tick = useSelect((state) => Math.min(state.tick, end));
  const [from, to] = x.domain();
  const scrub = (wanted: number) =>
    scrubTo(controller.state.scrubbing ? clamp(wanted, Math.ceil(from), Math.floor(to)) : wanted);
  return (
    <input
      type="range"
      data-scrubber
      data-zoomed={to - from < end || undefined}
      aria-label="Tick"
      aria-valuenow={tick}
      min={0}
      max={end}
      value={tick}
      style={{ left: `${(-100 * from) / (to - from)}%`, width: `${(100 * Math.max(1, end)) / (to - from)}%` }}
      onChange={(event) => scrub(event.target.valueAsNumber)}
      onPointerDown={() => whileHeld(holdScrubber)}
    />
  );
}

/** Zooming to the part that counts is offered when it is under this share of the episode. */
const WORTH_ZOOMING = 0.75;

function ZoomButtons() {
  const { zoomTo, zoomInOnPlayhead } = useController().tickRange;
  const zoomed = useSelect((state) => state.range !== null);
  const end = useSelect(clockEnd);
  const decidedBy = graphsOf(useReplay()).at(0)?.decidedBy ?? end;
  return (
    <div className="row none">
      {zoomed && <IconButton icon={ZoomOut} label="Whole episode" text onClick={() => zoomTo(null)} />}
      {!zoomed && decidedBy < WORTH_ZOOMING * end && (
        <IconButton
          icon={ScanSearch}
          label="To the last deadline"
          text
          onClick={() => zoomTo([0, decidedBy])}
        />
      )}
      <IconButton icon={ZoomIn} label="Zoom in on the playhead" onClick={zoomInOnPlayhead} />
    </div>
  );
}
