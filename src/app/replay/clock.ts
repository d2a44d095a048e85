import { clamp } from "es-toolkit";
import type { BreakFinder } from "../../../engine/analysis/breakpoints.ts";
import type { Findings } from "../../../engine/core/findings.ts";

const QUIET_PACE = 8;

export interface ClockRules {
  /** The last tick of the episode. */
  end: number;
  /** The last tick that the scan has reached. Play waits there. */
  ready: number;
  loop: boolean;
  /** Where nothing moves: play jumps these. */
  lulls: Findings["lulls"];
  /** Where nothing happens: play hurries through these. */
  quiet: Findings["lulls"];
  findBreak: BreakFinder | null;
}

export interface ClockStep {
  /** In ticks, with the fraction. */
  position: number;
  stopped: "end" | "breakpoint" | null;
  /** How many ticks of a lull it went over, if it did. */
  jumped?: number;
}

/** Moves the clock on by `ticks`, which is negative when playing backwards. */
export function advanceClock(position: number, ticks: number, rules: ClockRules): ClockStep {
  const forwards = ticks > 0;
  if (rules.loop && (forwards ? position >= rules.end : position <= 0)) {
    return { position: forwards ? 0 : rules.end, stopped: null };
  }

  let next = position + ticks;
  const quiet = rules.quiet.find(({ startTick, endTick }) => next > startTick && next < endTick);
  if (quiet) {
    const hurried = position + ticks * QUIET_PACE;
    next = forwards ? Math.min(hurried, quiet.endTick) : Math.max(hurried, quiet.startTick);
  }
  const lull = rules.lulls.find(({ startTick, endTick }) => next > startTick && next < endTick);
  if (lull) next = forwards ? lull.endTick : lull.startTick;
  next = Math.max(0, Math.min(next, Math.max(position, rules.ready), rules.end));

  const [from, to] = [Math.floor(position), Math.floor(next)];
  const hit = from === to ? null : (rules.findBreak?.(from, to) ?? null);
  if (hit !== null) return { position: hit, stopped: "breakpoint" };

  const atEnd = forwards ? next >= rules.end : next <= 0;
  const stopped = atEnd && !rules.loop ? "end" : null;
  if (!lull) return { position: next, stopped };
  return { position: next, stopped, jumped: Math.abs(to - clamp(from, lull.startTick, lull.endTick)) };
}
