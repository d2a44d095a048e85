import type { Replay } from "../core/replay.ts";
import { seatRef, type Ref } from "../text/prose.ts";
import type { LogEntry } from "../core/explainer.ts";

/** Finds the first tick after `from`, going towards `to` and no further, at which it happens. */
export type BreakFinder = (from: number, to: number) => number | null;

const LOG_PREFIX = "log:";
/** Simulation runs forwards only, so a backward search replays one stretch of this length at a time. */
const STRETCH_TICKS = 240;

/** All that playback can stop on: the game's own conditions, then each kind of event in the log. */
export function breakKinds({ explainer }: Replay): { id: string; label: string; logged: boolean }[] {
  return [
    ...explainer.breakpoints.map(({ id, label }) => ({ id, label, logged: false })),
    ...Object.entries(explainer.logKinds).map(([kind, label]) => ({
      id: LOG_PREFIX + kind,
      label,
      logged: true,
    })),
  ];
}

export const concerns = (entry: LogEntry, ref: Ref): boolean =>
  entry.refs.includes(ref) || (entry.seat !== null && seatRef(entry.seat) === ref);

export function breakFinder(replay: Replay, kind: string, ref: Ref | null): BreakFinder {
  const test = replay.explainer.breakpoints.find(({ id }) => id === kind)?.test(ref);
  if (!test) return loggedBreakFinder(replay, kind, ref);

  const cursor = replay.cursor();
  const hits = (tick: number) => tick <= replay.findings.through && test(cursor.seek(tick));
  return (from, to) => {
    for (let tick = from + 1; tick <= to; tick++) if (hits(tick)) return tick;
    for (let end = from - 1; end >= to; end -= STRETCH_TICKS) {
      let latest = null;
      for (let tick = Math.max(to, end - STRETCH_TICKS + 1); tick <= end; tick++)
        if (hits(tick)) latest = tick;
      if (latest !== null) return latest;
    }
    return null;
  };
}

function loggedBreakFinder(replay: Replay, kind: string, ref: Ref | null): BreakFinder {
  const ticks = replay.explainer
    .log()
    .filter((entry) => LOG_PREFIX + entry.kind === kind && (ref === null || concerns(entry, ref)))
    .map((entry) => entry.tick);
  return (from, to) =>
    (to > from
      ? ticks.find((tick) => tick > from && tick <= to)
      : ticks.findLast((tick) => tick < from && tick >= to)) ?? null;
}
