import { maxBy } from "es-toolkit";
import type { Incident } from "../core/findings.ts";
import type { Replay } from "../core/replay.ts";

/** The trouble to tell a stranger of: the severe incident that is the episode's worst moment, or else the longest. */
export function keyIncident({ incidents, rules, findings, explainer }: Replay): Incident | undefined {
  const severe = incidents.filter(({ kind }) => rules.incidentKinds[kind].severity === "severe");
  if (severe.length < 2) return severe.at(0);
  const { tick, ref } = explainer.rowFacts().worstMoment;
  return (
    severe.find(({ startTick, focus }) => startTick === tick && focus === ref) ??
    maxBy(severe, ({ startTick, endTick }) => (endTick ?? findings.through) - startTick)
  );
}

/** In seconds at 1×: a clip shows how its moment came about, and a little of what followed. */
const SECONDS_BEFORE = 6;
const SECONDS_AFTER = 2;

/**
 * The ticks worth filming for one who is at `tick`. At the end, or where nothing moves, they are those of the key
 * incident so far, or else the last in which anything moved.
 */
export function clipAround(replay: Replay, tick: number, end: number) {
  const [before, after] = [SECONDS_BEFORE, SECONDS_AFTER].map(
    (seconds) => seconds * replay.rules.ticksPerSecond,
  );
  const lull = replay.findings.lulls.find(
    ({ startTick, endTick }) => startTick + after < tick && tick <= endTick,
  );
  const key = lull || tick >= end ? keyIncident(replay) : undefined;
  const incident = key && key.startTick <= tick ? key : undefined;
  const moment = incident?.startTick ?? (lull ? lull.startTick - after : tick);
  const first = Math.max(0, Math.min(moment - before, end - before - after));
  return { first, last: Math.min(first + before + after, end), incident };
}
