/** Where each seat's orders ended up. */
import { range, sum } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import type { PostMortem } from "../../../core/explainer.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, listOf, numeral, prose, type Prose } from "../../../text/prose.ts";
import { meanTripSeconds } from "../results.ts";
import { blocksBetween, DEPOT_NODES, NONE } from "../rules/city.ts";
import { loadingTime, orderPeriod } from "../rules/config.ts";
import type { State } from "../rules/state.ts";
import { fleetOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";

const FATES = {
  lost: { label: "Lost", words: "lost to a full backlog" },
  backlog: { label: "In the backlog", words: "in the backlog" },
  docked: { label: "In the depot", words: "on vans in the depot" },
  driving: { label: "On the road", words: "on the road" },
};
type Fate = keyof typeof FATES;
const FATE_NAMES = Object.keys(FATES) as Fate[];

/** A fleet with no more than this share of its orders left waiting kept up with demand. */
const KEPT_UP_SHARE = 0.03;

export const ordersPlaced = (state: State): number => Math.ceil(state.tick[0] / orderPeriod(state.config));

/** With its deliveries, these add up to the orders placed, which are the same for every seat. */
function undelivered(state: State, seat: number): Record<Fate, number> {
  const laden = fleetOf(state, seat).filter((van) => state.parcel[van] !== NONE);
  const driving = laden.filter((van) => state.lane[van] !== NONE).length;
  const lost = ordersPlaced(state) - state.ordersCreated[seat];
  return { lost, backlog: state.backlog[seat], docked: laden.length - driving, driving };
}

export function fatesOf(state: State): PostMortem["fates"] {
  const counts = SEATS.map((seat) => undelivered(state, seat));
  return [
    { id: "delivered", label: "Delivered", bySeat: [...state.delivered] },
    ...FATE_NAMES.toReversed().map((id) => ({
      id,
      label: FATES[id].label,
      bySeat: counts.map((seat) => seat[id]),
    })),
  ];
}

export function keptUp(state: State, seat: number): boolean {
  const { lost, backlog, docked } = undelivered(state, seat);
  return lost + backlog + docked <= 1 + KEPT_UP_SHARE * ordersPlaced(state);
}

/**
 * How many of each seat's orders came too late for any van to deliver by now. Of a lane's cells a van
 * starts in the first, and may be pulled up to the last; each of the rest takes a movement step.
 */
export function hopelessOrders(state: State): number {
  const { config, setup, tick } = state;
  return range(ordersPlaced(state)).filter((round) => {
    const steps = blocksBetween(DEPOT_NODES[0], setup.destinations[round]) * (config.laneCells - 2);
    return round * orderPeriod(config) + loadingTime(config) + (steps - 1) * config.moveTicks >= tick[0];
  }).length;
}

export function totalsLine(state: State, opening: Prose = ["The fleets delivered"]): Prose {
  const fates = SEATS.map((seat) => undelivered(state, seat));
  const rest = FATE_NAMES.flatMap((fate) => {
    const parcels = sum(fates.map((counts) => counts[fate]));
    return parcels > 0 ? `${numeral(parcels)} ${FATES[fate].words}` : [];
  });
  const delivered = prose`${opening} ${sum([...state.delivered])} of ${counted(SEATS.length * ordersPlaced(state), "order")}`;
  return rest.length > 0 ? prose`${delivered}. The rest: ${listOf(rest)}.` : prose`${delivered}.`;
}

/** Accounts for the gap between first and last exactly, since both were sent the same orders. */
export function gapLines({ episode }: GridlockReplay, state: State): Prose[] {
  const { delivered } = state;
  const [best, worst] = [Math.max(...delivered), Math.min(...delivered)].map((n) => delivered.indexOf(n));
  if (best === worst) return [];
  const [ahead, behind] = [undelivered(state, best), undelivered(state, worst)];
  const parts = FATE_NAMES.flatMap((fate) => {
    const more = behind[fate] - ahead[fate];
    return more === 0 ? [] : `${numeral(Math.abs(more))} ${more > 0 ? "more" : "fewer"} ${FATES[fate].words}`;
  });
  const [slow, quick] = [worst, best].map((seat) => meanTripSeconds(state, seat).toFixed(1));
  const trips = state.delivered[worst] > 0 ? ` Its trips averaged ${slow} s, against ${quick} s.` : "";
  const gap = counted(state.delivered[best] - state.delivered[worst], "parcel");
  return [
    prose`${seatLink(episode, worst)} was ${gap} behind ${seatLink(episode, best)} on the same orders: it had ${listOf(parts)}.${trips}`,
  ];
}
