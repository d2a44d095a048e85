/** The small phrases that every explanation is built from. */
import { seatLink, turnLinker } from "../../text/phrases.ts";
import { counted, link, listOf, prose, type Link, type Prose } from "../../text/prose.ts";
import type { GridlockEpisode } from "./episode.ts";
import { districtRef, laneName, laneRef, nodeName, nodeRef, vanRef } from "./refs.ts";
import { DISTRICT_NAMES, NONE } from "./rules/city.ts";
import { FIRST_TURN } from "./rules/config.ts";
import { LEVERS, type Lever, type Levers } from "./rules/plan.ts";

export const vanLink = (van: number): Link => link(vanRef(van));
export const laneLink = (lane: number): Link => link(laneRef(lane), laneName(lane));
export const nodeLink = (node: number): Link => link(nodeRef(node), nodeName(node));
export const districtLink = (district: number): Link => link(districtRef(district), DISTRICT_NAMES[district]);

export const turnLink = turnLinker(FIRST_TURN);

export const seatList = (episode: GridlockEpisode, seats: number[]): Prose =>
  seats.length === episode.seats.length
    ? ["all four fleets"]
    : listOf(seats.map((seat) => seatLink(episode, seat)));

export const vanTicks = (ticks: number): string => counted(ticks, "van-tick");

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

/** "dispatch 80 and avoid CENTRE". */
export const settingsList = (plan: Levers, levers: readonly Lever[]): Prose =>
  listOf(levers.map((lever) => prose`${LEVER_LABELS[lever].toLowerCase()} ${leverValue(plan, lever)}`));

export const changedLevers = (before: Levers | undefined, plan: Levers): Lever[] =>
  LEVERS.filter((lever) => before?.[lever] !== plan[lever]);
