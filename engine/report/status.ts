import type { Replay } from "../replay/replay.ts";
import { listOf, plainText } from "../text/prose.ts";

/** What was checked and how it came out, in a sentence or two. */
export function statusText({ verification: { status, checked, mismatch } }: Replay): string {
  if (mismatch) return `Diverged at tick ${mismatch.tick}. ${mismatch.message}`;
  if (status === "unchecked") return "Unchecked: the recording has no hashes to compare our simulation with.";
  return `Verified: our simulation matches ${plainText(listOf(checked))}.`;
}
