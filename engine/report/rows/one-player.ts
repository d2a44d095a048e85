import { groupBy, maxBy, sumBy, uniq } from "es-toolkit";
import { SEATS, unversioned } from "../../core/episode.ts";
import { badSetting, InputError } from "../../core/errors.ts";
import type { Spot } from "../../core/explainer.ts";
import { listText } from "../../text/phrases.ts";
import { isLabelled, namingAmong, playerAt, versionName, type Naming } from "./identity.ts";
import { byTrouble, figuresOf, lockupsOf, type CheckedRow, type ReadableRow, type ResultRow } from "./row.ts";

/** Besides its label: the policy, the label without its version, the account, what people are shown, and whom a what-if replaced. */
function otherNames(row: ResultRow, seat: number): string[] {
  const { policies, players, names, digests, recording } = row;
  const shown = playerAt(row, seat);
  const own = [
    policies[seat],
    unversioned(players[seat]),
    names[seat],
    shown,
    versionName(shown, digests[seat]),
  ];
  if (!recording) return own;
  const recorded = recording.policies[seat];
  return [
    ...own,
    versionName(policies[seat], digests[seat]),
    recorded,
    versionName(recorded, recording.digests[seat]),
  ];
}

/** All by which `seatsOf` may find somebody here. */
export const namesIn = (row: ResultRow): string[] =>
  SEATS.flatMap((seat) => [row.players[seat], row.aliases[seat], ...otherNames(row, seat)]);

/** The seats of a player: by label; else by any other name; else by alias; else by any of those in another case. */
export function seatsOf(row: ResultRow, player: string): number[] {
  const isLike = (name: string) => name.toLowerCase() === player.toLowerCase();
  const signs: ((seat: number) => boolean)[] = [
    (seat) => row.players[seat] === player,
    (seat) => otherNames(row, seat).includes(player),
    (seat) => isLike(row.aliases[seat]),
    (seat) => [row.players[seat], ...otherNames(row, seat)].some(isLike),
  ];
  const sign = signs.find((answers) => SEATS.some(answers));
  return sign ? SEATS.filter(sign) : [];
}

export const plays = (row: CheckedRow, player: string): boolean =>
  row.status !== "unreadable" && seatsOf(row, player).length > 0;

/** The seats in which to try a change for a player. Throws `InputError` if they hold several policies or versions. */
export function seatsToChange(row: ResultRow, player: string): number[] {
  const [seats, nameOf] = [seatsOf(row, player), namingAmong([row])];
  const versions = uniq(seats.map((seat) => versionNameIn(row, seat, nameOf) ?? player));
  if (versions.length <= 1) return seats;
  throw badSetting(`${listText(versions)} each play in ${row.file}. Choose one of them as the player.`);
}

/** The name of the version in a seat, if a label or a digest tells it from others. */
function versionNameIn(row: ResultRow, seat: number, nameOf: Naming): string | null {
  const name = nameOf(row, seat);
  return isLabelled(row, seat) || name !== playerAt(row, seat) ? name : null;
}

/** A player's episodes by version, which a label or a digest tells. Each list has the name by which to ask for it. */
export function byVersion<Item>(
  items: Item[],
  player: string,
  rowOf: (item: Item) => ResultRow,
): [name: string, Item[]][] {
  const nameOf = namingAmong(items.map(rowOf));
  const versionIn = (row: ResultRow) => {
    const [seat] = seatsOf(row, player);
    // An alias asks for a seat, whoever had it.
    const isAlias = row.aliases[seat].toLowerCase() === player.toLowerCase();
    return isAlias ? player : (versionNameIn(row, seat, nameOf) ?? player);
  };
  // Quoted, since a player may be called `__proto__`.
  const versions = Object.values(groupBy(items, (item) => JSON.stringify(versionIn(rowOf(item)))));
  return versions.map((alike) => [versions.length > 1 ? versionIn(rowOf(alike[0])) : player, alike]);
}

/** Throws `InputError`, with the players that there are, unless this one is in some row. */
export function checkPlayer(rows: CheckedRow[], player: string): void {
  if (rows.some((row) => plays(row, player))) return;
  const nameOf = namingAmong(rows);
  const known = uniq(
    rows.flatMap((row) =>
      row.status === "unreadable" ? [] : [...SEATS.map((seat) => nameOf(row, seat)), ...row.policies],
    ),
  );
  const choice = known.length > 0 ? `Choose from ${listText(known, 12)}.` : "None could be read.";
  throw badSetting(`No episode here has the player ${JSON.stringify(player)}. ${choice}`);
}

/** A comparison could be of several players. The command asks for an option, and the page offers the choices. */
export class WhichPlayer extends InputError {
  readonly problem: string;
  readonly choices: string[];
  readonly side: "old" | "new";

  constructor(problem: string, choices: string[], side: "old" | "new") {
    const option = side === "new" ? "--player" : "--against";
    super("bad-setting", `${problem} Choose with ${option}, from ${listText(choices, 12)}.`);
    this.problem = problem;
    this.choices = choices;
    this.side = side;
  }
}

/** When a place first troubled these seats: at a lock-up that one was in, or else for the one that lost most there. */
function tickFor({ tick, ticks, weights, lockupSeats = [] }: Spot, seats: number[]): number {
  const locked = seats.filter((seat) => lockupSeats.flat().includes(seat));
  return ticks?.[maxBy(locked.length > 0 ? locked : seats, (seat) => weights[seat])!] ?? tick;
}

/** The row with its figures and hot spots narrowed to one player's units, holds included. Null if they did not play. */
export function forPlayer(row: ReadableRow, player: string): ReadableRow | null {
  const seats = seatsOf(row, player);
  if (seats.length === 0) return null;
  const hotSpots = row.hotSpots
    .map((spot) => ({
      ...spot,
      weight: sumBy(seats, (seat) => spot.weights[seat]),
      lockups: lockupsOf(spot.lockupSeats, seats),
      tick: tickFor(spot, seats),
    }))
    .filter(({ weight, lockups }) => weight > 0 || lockups > 0)
    .sort(byTrouble);
  const worst = hotSpots.at(0);
  const worstMoment = worst ? { tick: worst.tick, ref: worst.ref } : { tick: 0, ref: null };
  const fallbackTurns = row.fallbackTurns.map((turns, seat) => (seats.includes(seat) ? turns : 0));
  return { ...row, ...figuresOf(row, seats), fallbackTurns, hotSpots, worstMoment };
}
