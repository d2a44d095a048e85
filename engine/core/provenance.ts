import * as v from "valibot";
import type { Provenance, PolicyStart } from "./episode.ts";

export const policyAt = ({ policies }: Provenance, seat: number, turn: number): string | null =>
  policies[seat].findLast(([from]) => from <= turn)?.[1] ?? null;

/** Turns must come in order. */
export function notePolicy(starts: PolicyStart[], turn: number, policy: string | null): void {
  if ((starts.at(-1)?.[1] ?? null) !== policy) starts.push([turn, policy]);
}

const MOST_STARTS = 10_000;
const policyStart = v.tuple([v.number(), v.nullable(v.pipe(v.string(), v.maxLength(256)))]);

/** Files and links last for ever, so this shape is frozen. Those of the first release have no mark. */
export const markShape = v.object({
  madeBy: v.optional(v.picklist(["game", "signalbox"])),
  withoutTalk: v.optional(v.boolean()),
  policies: v.optional(v.pipe(v.array(v.pipe(v.array(policyStart), v.maxLength(MOST_STARTS))), v.length(4))),
});
type Mark = v.InferOutput<typeof markShape>;

export const markOf = ({ madeBy, withoutTalk, policies }: Provenance): Mark => ({
  madeBy,
  withoutTalk: withoutTalk || undefined,
  policies,
});

/** None for a whole recording, which is written back as the game wrote it. */
export const fileMarkOf = (episode: Provenance): Mark | undefined =>
  episode.madeBy === "game" && !episode.withoutTalk ? undefined : markOf(episode);

/** `unmarked` is what the game's own records say. */
export function withMark<E extends Provenance>(unmarked: E, whatIf: string[] | null, mark: Mark = {}): E {
  return {
    ...unmarked,
    whatIf,
    madeBy: whatIf ? "signalbox" : (mark.madeBy ?? "game"),
    withoutTalk: unmarked.withoutTalk || Boolean(mark.withoutTalk),
    policies: mark.policies ?? unmarked.policies,
  };
}
