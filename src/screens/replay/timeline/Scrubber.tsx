import { useCallback, useState, type PointerEvent } from "react";
import { turnAt } from "../../../../engine/core/episode.ts";
import { useRun } from "../../../app/state/hooks.ts";
import type { Run } from "../../../app/state/run.ts";
import { clockEnd, setState, unfocusedRun, useStore } from "../../../app/state/store.ts";
import { Canvas, type Surface } from "../../../ui/Canvas.tsx";
import { drawOverview } from "./overview.ts";
import { Playhead } from "./Playhead.tsx";
import "./timeline.css";

export function Scrubber() {
  const run = useRun();
  const compared = useStore((state) => unfocusedRun(state)?.replay ?? null);
  const end = useStore(clockEnd);
  const range = useStore((state) => (state.drawer ? state.range : null));
  const [pointed, setPointed] = useState<number | null>(null);
  const draw = useCallback(
    (surface: Surface) => drawOverview(surface, run, compared, end),
    [run, compared, end],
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
          {describeTick(run, pointed, end)}
        </p>
      )}
    </div>
  );
}

function TickSlider({ end }: { end: number }) {
  const tick = useStore((state) => Math.min(state.tick, end));
  return (
    <input
      type="range"
      data-scrubber
      aria-label="Tick"
      aria-valuenow={tick}
      min={0}
      max={end}
      value={tick}
      onChange={(event) => setState({ tick: event.target.valueAsNumber })}
      onPointerDown={startScrubbing}
    />
  );
}

/** Play waits while the scrubber is held, and carries on from where it is let go. */
function startScrubbing(): void {
  setState({ scrubbing: true });
  const held = new AbortController();
  const release = () => {
    held.abort();
    setState({ scrubbing: false });
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: held.signal });
}

function describeTick(
  { timeline: { rules: game, episode }, replay }: Run,
  tick: number,
  end: number,
): string {
  const reach = end / 300;
  const near = (from: number, to: number) => tick >= from - reach && tick <= to + reach;
  const incidents = (replay?.incidents ?? [])
    .filter(({ startTick, endTick }) => near(startTick, endTick ?? end))
    .map(({ kind }) => game.incidentKinds[kind].label);
  const marker = replay?.explainer.markers().find((candidate) => near(candidate.tick, candidate.tick));
  const parts = [
    `Tick ${tick}`,
    `turn ${turnAt(game, episode, tick, end)}`,
    ...new Set(incidents),
    marker?.label,
  ];
  return parts.filter(Boolean).join(" · ");
}
