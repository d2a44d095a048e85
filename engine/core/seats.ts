import { listOf, plainText } from "../text/prose.ts";
import { SEATS, type Episode, type Seat } from "./episode.ts";
import { badSetting } from "./errors.ts";

/** A seat by its number from 0, its alias, its player's name or its policy's label in an index, in any case. */
export function findSeat(
  { seats }: Episode,
  wanted: string | number,
  labels: (string | null)[] = [],
): number {
  const text = String(wanted).toLowerCase();
  const among = (names: (string | null)[]) => SEATS.filter((seat) => names[seat]?.toLowerCase() === text);
  const names = [seats.map(({ alias }) => alias), labels, seats.map(({ name }) => name)];
  const found =
    typeof wanted === "number"
      ? SEATS.filter((seat) => seat === wanted)
      : (names.map(among).find((matches) => matches.length > 0) ?? []);
  if (found.length === 1) return found[0];
  const aliases = (found.length > 0 ? found : SEATS).map((seat) => seats[seat].alias);
  const quoted = JSON.stringify(wanted);
  const problem =
    found.length > 0 ? `${quoted} played ${found.length} seats.` : `There is no seat ${quoted}.`;
  throw badSetting(`${problem} Choose ${plainText(listOf(aliases, "or"))}.`);
}

/** Where the player in a seat of one episode sits in another. Null if they are not in it, or might be in several seats. */
export function seatOfSamePlayer(from: Episode, seat: number, to: Episode): number | null {
  const playerOf = ({ alias, name }: Seat) => (name === alias ? "" : name);
  const player = playerOf(from.seats[seat]);
  if (playerOf(to.seats[seat]) === player) return seat;
  const found = SEATS.filter((other) => playerOf(to.seats[other]) === player);
  return player !== "" && found.length === 1 ? found[0] : null;
}
