/** The small phrases that every explanation is built from. */
import type { History } from "../../replay/game.ts";
import { counted, link, listOf, numeral, prose, seatRef, type Link, type Prose } from "../../text/prose.ts";
import { DISTRICT_NAMES, NONE } from "../city.ts";
import type { GridlockEpisode } from "../episode.ts";
import { LEVERS, type Lever, type Levers } from "../plan.ts";
import { districtRef, laneName, laneRef, nodeName, nodeRef, vanRef } from "../refs.ts";
import type { GridlockTypes } from "../types.ts";

export type GridlockHistory = History<GridlockTypes>;

export const vanLink = (van: number): Link => link(vanRef(van));
export const laneLink = (lane: number): Link => link(laneRef(lane), laneName(lane));
export const nodeLink = (node: number): Link => link(nodeRef(node), nodeName(node));
export const districtLink = (district: number): Link => link(districtRef(district), DISTRICT_NAMES[district]);
export const seatLink = ({ seats }: GridlockEpisode, seat: number): Link =>
  link(seatRef(seat), seats[seat].alias);

export const seatList = (episode: GridlockEpisode, seats: number[]): Prose =>
  seats.length === episode.seats.length
    ? ["all four fleets"]
    : listOf(seats.map((seat) => seatLink(episode, seat)));

export const sum = (values: Iterable<number>): number =>
  [...values].reduce((total, value) => total + value, 0);

export function percent(part: number, whole: number): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 0.5 ? "under 1%" : `${Math.round(share)}%`;
}

export const vanTicks = (ticks: number): string => counted(ticks, "van-tick");

/** "Oxygen 24, Silicon 21 and Carbon 2": the largest first, and none with nothing. */
export function shares(episode: GridlockEpisode, bySeat: number[], format = numeral): Prose {
  const seats = [...bySeat.keys()].filter((seat) => bySeat[seat] > 0).sort((a, b) => bySeat[b] - bySeat[a]);
  return seats.length === 0
    ? ["none"]
    : listOf(seats.map((seat) => prose`${seatLink(episode, seat)} ${format(bySeat[seat])}`));
}

export const sentences = (...parts: (Prose | null | false)[]): Prose =>
  parts.filter((part) => !!part).flatMap((part, index) => (index === 0 ? part : [" ", ...part]));

export const LEVER_LABELS: Record<Lever, string> = {
  congestion_weight: "Congestion weight",
  patience: "Patience",
  dispatch: "Dispatch",
  spread: "Spread",
  priority: "Priority",
  corridor: "Corridor",
  avoid: "Avoid",
};

export const isDistrictLever = (lever: Lever): lever is "corridor" | "avoid" =>
  lever === "corridor" || lever === "avoid";

/** A plan's value as it is shown, and as it is typed in an edit. */
export const leverText = (plan: Levers, lever: Lever): string =>
  isDistrictLever(lever) ? (DISTRICT_NAMES[plan[lever]] ?? "none") : String(plan[lever]);

export const leverValue = (plan: Levers, lever: Lever): Prose => [
  isDistrictLever(lever) && plan[lever] !== NONE ? districtLink(plan[lever]) : leverText(plan, lever),
];

export const changedLevers = (before: Levers | undefined, plan: Levers): Lever[] =>
  LEVERS.filter((lever) => before?.[lever] !== plan[lever]);

const FAILURES = new Map([
  ["timeout", "a timeout"],
  ["parse_error", "a reply that could not be read"],
  ["transport_error", "a transport error"],
  ["no_credentials", "no credentials"],
  ["budget_guard", "the budget guard"],
]);

export const failureWords = (cause: string): string => FAILURES.get(cause) ?? cause.replaceAll("_", " ");
