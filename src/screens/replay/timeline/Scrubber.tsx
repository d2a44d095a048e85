import { useCallback, useLayoutEffect, useRef, useState, type PointerEvent } from "react";
import { turnAt } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { clockEnd, focused, unfocused, type State } from "../../../app/replay/state.ts";
import { Canvas, type Surface } from "../../../ui/Canvas.tsx";
import { whileHeld } from "../../../ui/dom.ts";
import { drawOverview } from "./overview.ts";
import "./timeline.css";

export function Scrubber() {
  const replay = useSelect(focused);
  const scanning = useSelect((state) => state.scanning);
  const compared = useSelect(unfocused);
  const end = useSelect(clockEnd);
  const range = useSelect((state) => (state.drawer ? state.range : null));
  const [pointed, setPointed] = useState<number | null>(null);
  const draw = useCallback(
    (surface: Surface) => drawOverview(surface, replay, compared, end, scanning),
    [replay, compared, end, scanning],
  );
  const percent = (tick: number) => `${(100 * tick) / Math.max(1, end)}%`;

  const point = ({ buttons, pointerType, nativeEvent, currentTarget }: PointerEvent<HTMLElement>) => {
    const share = Math.min(1, Math.max(0, nativeEvent.offsetX / currentTarget.clientWidth));
    setPointed(buttons === 0 && pointerType === "mouse" ? Math.round(share * end) : null);
  };

  return (
    <div className="scrubber" onPointerMove={point} onPointerLeave={() => setPointed(null)}>
      <Canvas draw={draw} />
      {range && (
        <div className="zoomed" style={{ left: percent(range[0]), width: percent(range[1] - range[0]) }} />
      )}
      <Playhead from={0} to={end} />
      <TickSlider end={end} />
      {pointed !== null && (
        <p
          className="chip scrubber-tip"
          style={{ left: percent(pointed), translate: `-${percent(pointed)}` }}
        >
          {describeTick(replay, pointed, end)}
        </p>
      )}
    </div>
  );
}

function TickSlider({ end }: { end: number }) {
  const { scrubTo, holdScrubber } = useController().playback;
  const tick = useSelect((state) => Math.min(state.tick, end));
  return (
    <input
      type="range"
      data-scrubber
      aria-label="Tick"
      aria-valuenow={tick}
      min={0}
      max={end}
      value={tick}
      onChange={(event) => scrubTo(event.target.valueAsNumber)}
      onPointerDown={() => whileHeld(holdScrubber)}
    />
  );
}

function describeTick(replay: Replay, tick: number, end: number): string {
  const { rules, episode, scanned } = replay;
  const reach = end / 300;
  const near = (from: number, to: number) => tick >= from - reach && tick <= to + reach;
  const incidents = (scanned ? replay.incidents : [])
    .filter(({ startTick, endTick }) => near(startTick, endTick ?? end))
    .map(({ kind }) => rules.incidentKinds[kind].label);
  const marker = scanned ? replay.explainer.markers().find(({ tick: at }) => near(at, at)) : null;
  const parts = [
    `Tick ${tick}`,
    `turn ${turnAt(rules, episode, tick, end)}`,
    ...new Set(incidents),
    marker?.label,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A line at the current tick, across a parent that spans `from` to `to`. It moves without a render. */
export function Playhead({ from, to }: { from: number; to: number }) {
  const controller = useController();
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = ({ tick }: State) => {
      if (!ref.current) return;
      ref.current.style.translate = `${(100 * (tick - from)) / Math.max(1, to - from)}cqw`;
      ref.current.hidden = tick < from || tick > to;
    };
    place(controller.state);
    return controller.subscribe((state, previous) => state.tick === previous.tick || place(state));
  }, [controller, from, to]);
  return <div ref={ref} className="playhead" />;
}
