import type { Episode } from "./episode.ts";

const LONGEST_VALUE = 60;

/** A recorded value may be anything that JSON can hold. */
function valueText(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(value);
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
