import { stopsEarly } from "../analysis/reach.ts";
import type { Replay } from "../core/replay.ts";
import { listOf, plainText } from "../text/prose.ts";

/** What was checked and how it came out, in a sentence or two. */
export function statusText(replay: Replay): string {
  const { status, checked, mismatch } = replay.verification;
  if (mismatch && !stopsEarly(replay))
    return `Diverged only in how it ends: every tick that the file checks agrees. ${mismatch.message}`;
  if (mismatch) return `Diverged at tick ${mismatch.tick}. ${mismatch.message}`;
  if (status === "unchecked") return "Unchecked: the recording has no hashes to compare our simulation with.";
  return `Verified: our simulation matches ${plainText(listOf(checked))}.`;
}
