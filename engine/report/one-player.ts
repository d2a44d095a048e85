import { maxBy, sumBy, uniq } from "es-toolkit";
import { SEATS } from "../core/episode.ts";
import { badSetting } from "../core/errors.ts";
import { shortList } from "../text/phrases.ts";
import { plainText } from "../text/prose.ts";
import { byTrouble, figuresOf, lockupsOf, type EpisodeRow, type ReadableRow } from "./row.ts";

/** The seats of a player: by label; else by policy, label without its version, or account; else by alias; else in any case. */
export function seatsOf({ players, names, aliases, policies }: ReadableRow, player: string): number[] {
  const answering = (lists: string[][], fold = (name: string) => name) =>
    SEATS.filter((seat) => lists.some((list) => fold(list[seat]) === fold(player)));
  const unversioned = players.map((label) => label.replace(/:v\d+$/, ""));
  const found = [
    answering([players]),
    answering([policies, unversioned, names]),
    answering([aliases], (name) => name.toLowerCase()),
    answering([players, policies, unversioned, names], (name) => name.toLowerCase()),
  ];
  return found.find((seats) => seats.length > 0) ?? [];
}

export const plays = (row: EpisodeRow, player: string): boolean =>
  row.status !== "unreadable" && seatsOf(row, player).length > 0;

/** Throws `InputError`, with the players that there are, unless this one is in some row. */
export function checkPlayer(rows: EpisodeRow[], player: string): void {
  if (rows.some((row) => plays(row, player))) return;
  const known = uniq(
    rows.flatMap((row) => (row.status === "unreadable" ? [] : [...row.players, ...row.policies])),
  );
  const choice = known.length > 0 ? `Choose from ${plainText(shortList(known, 12))}.` : "None could be read.";
  throw badSetting(`No episode here has the player ${JSON.stringify(player)}. ${choice}`);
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
      tick: spot.ticks?.[maxBy(seats, (seat) => spot.weights[seat])!] ?? spot.tick,
    }))
    .filter(({ weight, lockups }) => weight > 0 || lockups > 0)
    .sort(byTrouble);
  const worst = hotSpots.at(0);
  const worstMoment = worst ? { tick: worst.tick, ref: worst.ref } : { tick: 0, ref: null };
  const fallbackTurns = row.fallbackTurns.map((turns, seat) => (seats.includes(seat) ? turns : 0));
  return { ...row, ...figuresOf(row, seats), fallbackTurns, hotSpots, worstMoment };
}
