import { eitherText } from "../text/phrases.ts";
import { playerOf, SEATS, unversioned, type Episode } from "./episode.ts";
import { badSetting } from "./errors.ts";
import { finalPolicy, shownPlayer } from "./handovers.ts";

function choiceAmong({ seats }: Episode, among: readonly number[]): string {
  const aliases = among.map((seat) => seats[seat].alias);
  return `Choose ${eitherText(aliases)}.`;
}

/** A seat by its number from 0 or its alias, or all those of a label in an index, a player or a baseline, in any case. */
export function findSeats(episode: Episode, wanted: string | number): number[] {
  const { seats, labels = [] } = episode;
  const text = String(wanted).toLowerCase();
  const among = (names: (string | null)[]) => SEATS.filter((seat) => names[seat]?.toLowerCase() === text);
  const policies = SEATS.map((seat) => finalPolicy(episode, seat));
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
  const isNamed = playerOf(from.seats[seat]) !== "";
  const nameIn = (episode: Episode, at: number) => playerOf(episode.seats[at]) || finalPolicy(episode, at);
  const [held, found] = [from, to].map((episode) =>
    SEATS.filter((at) => nameIn(episode, at) === nameIn(from, seat)),
  );
  if (nameIn(to, seat) === nameIn(from, seat)) return seat;
  if (found.length === 1 && (isNamed || held.length === 1)) return found[0];
  // Where neither names anybody, a new policy in the old one's seat is most likely the same user's.
  return !isNamed && playerOf(to.seats[seat]) === "" ? seat : null;
}

/** By seat, who played in each of two episodes. A nameless seat goes by what played it, and labels count if both have them. */
export function playersOfPair(...episodes: [Episode, Episode]): string[][] {
  const areLabelled = episodes.every(({ labels }) => labels);
  return episodes.map((episode) =>
    SEATS.map(
      (seat) =>
        shownPlayer(areLabelled ? episode : { ...episode, labels: undefined }, seat) ||
        (finalPolicy(episode, seat) ?? ""),
    ),
  );
}
