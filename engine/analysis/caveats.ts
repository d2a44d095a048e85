/** What must be said of hindsight on a replay that failed its check. Each is false for any other. */
import type { Replay } from "../core/replay.ts";
import type { Prose } from "../text/prose.ts";

const ifDiverged =
  (sentence: string) =>
  ({ status }: Pick<Replay, "status">): Prose | false =>
    status === "diverged" && [sentence];

export const figuresCaveat = ifDiverged(
  "This replay failed its check, so these figures are our own simulation's, and not what happened.",
);

export const searchCaveat = ifDiverged(
  "Only turns before the failed check were tried, and gains are against our own simulation.",
);
