import { eitherText } from "../text/phrases.ts";
import { playerOf, SEATS, unversioned, type Episode } from "./episode.ts";
import { badSetting } from "./errors.ts";
import { policyAt } from "./provenance.ts";

function choiceAmong({ seats }: Episode, among: readonly number[]): string {
  const aliases = among.map((seat) => seats[seat].alias);
  return `Choose ${eitherText(aliases)}.`;
}

/** A seat by its number from 0 or its alias, or all those of a label in an index, a player or a baseline, in any case. */
export function findSeats(episode: Episode, wanted: string | number): number[] {
  const { seats, labels = [] } = episode;
  const text = String(wanted).toLowerCase();
  const among = (names: (string | null)[]) => SEATS.filter((seat) => names[seat]?.toLowerCase() === text);
  const policies = SEATS.map((seat) => policyAt(episode, seat, Infinity));
  const families = labels.map((label) => label && unversioned(label));
  const names = [seats.map(({ alias }) => alias), labels, seats.map(({ name }) => name), policies, families];
  const found =
    typeof wanted === "number"
      ? SEATS.filter((seat) => seat === wanted)
      : (names.map(among).find((matches) => matches.length > 0) ?? []);
  if (found.length > 0) return found;
  throw badSetting(`There is no seat ${JSON.stringify(wanted)}. ${choiceAmong(episode, SEATS)}`);
}

/** The same, where only one seat makes sense. */
export function findSeat(episode: Episode, wanted: string | number): number {
  const found = findSeats(episode, wanted);
  if (found.length === 1) return found[0];
  throw badSetting(`${JSON.stringify(wanted)} played ${found.length} seats. ${choiceAmong(episode, found)}`);
}

/** Whose decisions a search may change: one seat's, those of a player's several or, if null, everyone's. */
export type Whose = number | number[] | null;

export const seatsAmong = (whose: Whose): number[] => (whose === null ? [...SEATS] : [whose].flat());

/** A player who holds every seat stands for everyone. */
export function findWhose(episode: Episode, wanted: string | number | undefined): Whose {
  if (wanted === undefined) return null;
  const found = findSeats(episode, wanted);
  return found.length === 1 ? found[0] : found.length < SEATS.length ? found : null;
}

/** Where the player in a seat of one episode sits in another. Null if they are not in it, or might be in several seats. */
export function seatOfSamePlayer(from: Episode, seat: number, to: Episode): number | null {
  const player = playerOf(from.seats[seat]);
  if (playerOf(to.seats[seat]) === player) return seat;
  const found = SEATS.filter((other) => playerOf(to.seats[other]) === player);
  return player !== "" && found.length === 1 ? found[0] : null;
}
