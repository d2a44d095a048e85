import type { EventLog } from "../core/explainer.ts";
import type { Replay } from "../core/replay.ts";
import { shortList } from "../text/phrases.ts";
import { link, prose, type Prose, type Ref } from "../text/prose.ts";
import { matchingEntries } from "./log-filter.ts";

/** Finds the first tick after `from`, going towards `to` and no further, at which it happens. */
export type BreakFinder = (from: number, to: number) => number | null;

const LOG_PREFIX = "log:";
/** Simulation runs forwards only, so a backward search replays one stretch of this length at a time. */
const STRETCH_TICKS = 240;
const MOST_NAMED = 4;

/** All that playback can stop on: the game's own conditions, then each kind of event in the log. */
export function breakKinds(
  { explainer }: Replay,
  events: EventLog = explainer,
): { id: string; label: string; logged: boolean }[] {
  return [
    ...explainer.breakpoints.map(({ id, label }) => ({ id, label, logged: false })),
    ...Object.entries(events.logKinds).map(([kind, label]) => ({
      id: LOG_PREFIX + kind,
      label,
      logged: true,
    })),
  ];
}

export function breakFinder(
  replay: Replay,
  kind: string,
  ref: Ref | null,
  events: EventLog = replay.explainer,
): BreakFinder {
  const test = conditionOf(replay, kind)?.test(ref);
  if (!test) return loggedBreakFinder(events, kind, ref);

  const cursor = replay.cursor();
  const hits = (tick: number) => tick <= replay.findings.through && test(cursor.seek(tick)).length > 0;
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

function loggedBreakFinder(events: EventLog, kind: string, ref: Ref | null): BreakFinder {
  const ticks = logged(events, kind, ref).map(({ tick }) => tick);
  return (from, to) =>
    (to > from
      ? ticks.find((tick) => tick > from && tick <= to)
      : ticks.findLast((tick) => tick < from && tick >= to)) ?? null;
}

/** What happened at a tick where the breakpoint stopped, and to whom. */
export function describeStop(
  replay: Replay,
  kind: string,
  ref: Ref | null,
  tick: number,
  events: EventLog = replay.explainer,
): { subjects: Ref[]; text: Prose } {
  const condition = conditionOf(replay, kind);
  if (!condition) {
    const entries = logged(events, kind, ref).filter((entry) => entry.tick === tick);
    const more = entries.length > 1 ? ` And ${entries.length - 1} more in this tick.` : "";
    return {
      subjects: entries.flatMap(({ refs }) => refs.slice(0, 1)),
      text: prose`${entries.at(0)?.describe(tick) ?? ""}${more}`,
    };
  }
  const subjects = condition.test(ref)(replay.cursor().seek(tick));
  const labels = new Map(replay.explainer.directory().map(({ ref, label }) => [ref, label]));
  const names = subjects.map((subject) => link(subject, labels.get(subject)));
  return { subjects, text: prose`${condition.label}: ${shortList(names, MOST_NAMED)}.` };
}

const conditionOf = ({ explainer }: Replay, kind: string) =>
  explainer.breakpoints.find(({ id }) => id === kind);

const logged = (events: EventLog, kind: string, about: Ref | null) =>
  matchingEntries(events.log(), { kind: kind.slice(LOG_PREFIX.length), about });
