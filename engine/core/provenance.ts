import * as v from "valibot";
import {
  SEATS,
  type PolicyLabels,
  type PolicyStart,
  type PolicyVersion,
  type Provenance,
} from "./episode.ts";

export const policyAt = ({ policies }: Provenance, seat: number, turn: number): string | null =>
  policies[seat].findLast(([from]) => from <= turn)?.[1] ?? null;

export const DIGEST_LENGTH = 8;

/** Empty for a user's policy that has no files, and undefined for any other player. */
export function versionAt(episode: Provenance, seat: number, turn: number): string | undefined {
  // Later edits may have handed the seat on, or back.
  const policy = policyAt(episode, seat, turn);
  return episode.versions?.findLast(
    ([own, from, name]) => own === seat && from <= turn && name === policy,
  )?.[3];
}

/** Tells apart the versions of the policy that `policyAt` names. Null for a baseline, a function or a league's player. */
export const digestAt = (episode: Provenance, seat: number, turn: number): string | null =>
  versionAt(episode, seat, turn) || null;

/** The episode with a user's policy in a seat from a turn on. */
export function withVersion<E extends Provenance>(episode: E, version: PolicyVersion): E {
  // One that starts later stays in force, as any edit does.
  const kept = episode.versions?.filter(([seat, from]) => seat !== version[0] || from !== version[1]) ?? [];
  return { ...episode, versions: [...kept, version].sort((a, b) => a[1] - b[1]) };
}

const LONGEST_NAME = 256;
const HALF_A_CHARACTER = /\p{Surrogate}$/u;

/** Notes in an episode what an index says of it, so that every view, what-if and link of it says the same. */
export function addLabels(episode: Provenance, labels: PolicyLabels | undefined): void {
  const fitted = (label: string) => label.trim().slice(0, LONGEST_NAME).replace(HALF_A_CHARACTER, "");
  if (labels?.some(Boolean)) episode.labels = SEATS.map((seat) => fitted(labels[seat] ?? "") || null);
}

/** Turns must come in order. */
export function notePolicy(starts: PolicyStart[], turn: number, policy: string | null): void {
  if ((starts.at(-1)?.[1] ?? null) !== policy) starts.push([turn, policy]);
}

const MOST_STARTS = 10_000;
const policyName = v.pipe(v.string(), v.maxLength(LONGEST_NAME));
const policyStart = v.tuple([v.number(), v.nullable(policyName)]);
const digest = v.pipe(v.string(), v.regex(/^[\da-f]{0,64}$/));
const policyVersion = v.tuple([v.number(), v.number(), policyName, digest]);

/**
 * The mark holds a `Provenance`, under the key `signalbox`: in the config of a Flatland file's header, beside `whatIf`,
 * and at the top of a Gridlock file, with `what_if` inside it. A link has it as `mark`. The games ignore the key. Files
 * and links last for ever, so it only ever gains optional keys, and those of the first release have none.
 */
export const markShape = v.object({
  madeBy: v.optional(v.picklist(["game", "signalbox"])),
  withoutTalk: v.optional(v.boolean()),
  policies: v.optional(v.pipe(v.array(v.pipe(v.array(policyStart), v.maxLength(MOST_STARTS))), v.length(4))),
  versions: v.optional(v.pipe(v.array(policyVersion), v.maxLength(MOST_STARTS))),
  labels: v.optional(v.pipe(v.array(v.nullable(policyName)), v.length(4))),
});
type Mark = v.InferOutput<typeof markShape>;

export const markOf = ({ madeBy, withoutTalk, policies, versions, labels }: Provenance): Mark => ({
  madeBy,
  withoutTalk: withoutTalk || undefined,
  policies,
  versions,
  labels,
});

/** None for a whole recording with no labels, which is written back as the game wrote it. */
export const fileMarkOf = (episode: Provenance): Mark | undefined =>
  episode.madeBy === "game" && !episode.withoutTalk && !episode.labels ? undefined : markOf(episode);

/** `unmarked` is what the game's own records say. */
export function withMark<E extends Provenance>(unmarked: E, whatIf: string[] | null, mark: Mark = {}): E {
  return {
    ...unmarked,
    whatIf,
    madeBy: whatIf ? "signalbox" : (mark.madeBy ?? "game"),
    withoutTalk: unmarked.withoutTalk || Boolean(mark.withoutTalk),
    policies: mark.policies ?? unmarked.policies,
    versions: mark.versions,
    labels: mark.labels,
  };
}
