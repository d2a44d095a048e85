/** The small phrases that both games' explanations are built from. */
import {
  link,
  listOf,
  numeral,
  plainText,
  prose,
  seatRef,
  tickLink,
  type Link,
  type Phrase,
  type Prose,
  type Ref,
} from "./prose.ts";

type Part = Prose | null | undefined | false;

/** An episode, or anything else that names the seats. */
interface Cast {
  seats: { alias: string }[];
}

/** Joins the parts that apply. */
export const joined = (separator: string, parts: Part[]): Prose =>
  parts.filter((part) => !!part).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));

export const sentences = (...parts: Part[]): Prose => joined(" ", parts);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The form of a verb that agrees with a count. */
export const agreeing = (count: number, one: string, many: string): string => (count === 1 ? one : many);

/** To the nearest whole, except that a little is never called none. */
export function percent(part: number, whole = 1): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 0.5 ? "under 1%" : `${Math.round(share)}%`;
}

/** "A, B and 7 more". Up to `most` items are all named; of a longer list, only the first `named`. */
export function shortList(items: Phrase[], most: number, named = most): Prose {
  return listOf(items.length > most ? [...items.slice(0, named), `${items.length - named} more`] : items);
}

/** The same as plain text, for a message. */
export const listText = (items: string[], most = Infinity): string => plainText(shortList(items, most));

/** "A, B or C". */
export const eitherText = (items: string[]): string => plainText(listOf(items, "or"));

export const seatLink = ({ seats }: Cast, seat: number): Link => link(seatRef(seat), seats[seat].alias);

/** "Oxygen 24, Silicon 21 and Carbon 2": the largest first, and none with nothing. */
export function shares(cast: Cast, bySeat: number[], format = numeral): Prose {
  const seats = [...bySeat.keys()].filter((seat) => bySeat[seat] > 0).sort((a, b) => bySeat[b] - bySeat[a]);
  return seats.length === 0
    ? ["none"]
    : listOf(seats.map((seat) => prose`${seatLink(cast, seat)} ${format(bySeat[seat])}`));
}

/** Makes "turn 6", leading to that turn's start, for a game that numbers its turns from `firstTurn`. */
export const turnLinker =
  (firstTurn: number) =>
  (turnTicks: number, turn: number, ref?: Ref): Link =>
    tickLink((turn - firstTurn) * turnTicks, ref, `turn ${turn}`);
