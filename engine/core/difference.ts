import type { Episode } from "./episode.ts";
import type { Checker } from "./verification.ts";

const LONGEST_VALUE = 60;

/** A recorded value may be anything that JSON can hold. */
export function valueText(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  return value === null ? "none" : JSON.stringify(value).slice(0, LONGEST_VALUE);
}

/** Ours is a plain value or a list of them. A number that was saved as text still agrees. */
function agrees(recorded: unknown, ours: unknown): boolean {
  if (!Array.isArray(ours))
    return recorded === ours || (typeof recorded === "string" && recorded === valueText(ours));
  return (
    Array.isArray(recorded) &&
    recorded.length === ours.length &&
    ours.every((own, index) => agrees(recorded[index], own))
  );
}

/** How a recorded figure differs from ours, or null if it does not. Of figures by seat, it names the first that differs. */
export function difference(
  { seats }: Episode,
  what: string,
  recorded: unknown,
  ours: unknown,
): string | null {
  if (agrees(recorded, ours)) return null;
  const sentence = (subject: string, theirs: unknown, own: unknown) =>
    `The file gives ${subject} as ${valueText(theirs)}; our simulation gives ${valueText(own)}.`;
  if (!Array.isArray(ours)) return sentence(`the ${what}`, recorded, ours);
  if (!Array.isArray(recorded) || recorded.length !== ours.length)
    return `The file does not give the ${what} once for each seat.`;
  const [seat, ...others] = [...ours.keys()].filter((seat) => !agrees(recorded[seat], ours[seat]));
  const more = others.length === 1 ? "1 other seat differs" : `${others.length} other seats differ`;
  const first = sentence(`${seats[seat].alias}'s ${what}`, recorded[seat], ours[seat]);
  return others.length > 0 ? `${first} ${more} too.` : first;
}

/**
 * Compares each field of the results that both sides have, and names no more than that. `words` lists
 * the fields that the game writes and we can work out. One that `ours` lacks cannot be, for this file.
 */
export function compareResults<Key extends string>(
  episode: Episode,
  tick: number,
  words: Record<Key, string>,
  recorded: Partial<Record<NoInfer<Key>, unknown>> | null,
  ours: Partial<Record<NoInfer<Key>, unknown>>,
): ReturnType<Checker["finish"]> {
  const fields = Object.keys(words) as Key[];
  const isStated = (key: Key) =>
    recorded?.[key] !== undefined && (recorded[key] !== null || key === "winner");
  const compared = fields.filter((key) => isStated(key) && ours[key] !== undefined);
  for (const key of compared) {
    const message = difference(episode, words[key], recorded?.[key], ours[key]);
    if (message) return { tick, unit: null, message };
  }
  if (compared.length === 0) return null;
  return compared.length === fields.length
    ? "the results"
    : `${compared.length} of the results' ${fields.length} fields`;
}
