/** Where each seat's orders ended up, and so what limited its score. */
import { sum } from "es-toolkit";
import type { LedgerRow } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { percent, seatLink } from "../../../text/phrases.ts";
import { counted, listOf, numeral, prose, type Prose } from "../../../text/prose.ts";
import { meanTripSeconds } from "../results.ts";
import { NONE } from "../rules/city.ts";
import { orderPeriod } from "../rules/config.ts";
import type { State } from "../rules/state.ts";
import { fleetOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { seatList } from "./words.ts";

const FATES = {
  missed: "lost to a full backlog",
  backlog: "in the backlog",
  docked: "on vans in the depot",
  driving: "on the road",
};
type Fate = keyof typeof FATES;
const FATE_NAMES = Object.keys(FATES) as Fate[];

/** A fleet with no more than this share of its orders left waiting kept up with demand. */
const KEPT_UP_SHARE = 0.03;
/** A loss smaller than this share of a fleet's time is not what limited it. Any busy city has some queues. */
const LIMITING_SHARE = 0.1;
const LIMITING_TRAFFIC_SHARE = 0.2;

/** A loss smaller than this share of the time it comes out of is left unsaid. */
export const NOTICEABLE_SHARE = 0.01;

const ordersPlaced = (state: State): number => Math.ceil(state.tick[0] / orderPeriod(state.config));

/** With its deliveries, these add up to the orders placed, which are the same for every seat. */
function undelivered(state: State, seat: number): Record<Fate, number> {
  const laden = fleetOf(state, seat).filter((van) => state.parcel[van] !== NONE);
  const driving = laden.filter((van) => state.lane[van] !== NONE).length;
  const missed = ordersPlaced(state) - state.ordersCreated[seat];
  return { missed, backlog: state.backlog[seat], docked: laden.length - driving, driving };
}

export const meteredTicks = ({ causes }: LedgerRow): number =>
  causes["held-by-cap"] + causes["held-by-spread"];
export const obstructedTicks = ({ faults }: LedgerRow): number => sum(Object.values(faults).flat());

type Limit = "demand" | "metering" | "traffic" | "vans" | "time";

export function limitOf(state: State, row: LedgerRow): Limit {
  const { missed, backlog, docked } = undelivered(state, row.seat);
  const [metered, obstructed] = [meteredTicks(row), obstructedTicks(row)];
  const keptUp = missed + backlog + docked <= 1 + KEPT_UP_SHARE * ordersPlaced(state);
  if (obstructed > Math.max(metered, LIMITING_TRAFFIC_SHARE * row.total)) return "traffic";
  if (keptUp) return "demand";
  // With no backlog, whatever is late is on a van that the depot has not let out.
  if (missed + backlog < docked) {
    if (metered > Math.max(row.causes["depot-exit-blocked"], NOTICEABLE_SHARE * row.total)) return "metering";
    return obstructed > LIMITING_SHARE * row.total ? "traffic" : "time";
  }
  return metered > LIMITING_SHARE * row.total ? "metering" : "vans";
}

export function limitLines({ episode, findings }: GridlockReplay, state: State): Prose[] {
  const limits = findings.ledger.map((row) => limitOf(state, row));
  return [...new Set(limits)].map((limit) => {
    const seats = SEATS.filter((seat) => limits[seat] === limit);
    const rows = seats.map((seat) => findings.ledger[seat]);
    const share = (ticksOf: (row: LedgerRow) => number) =>
      percent(sum(rows.map(ticksOf)), sum(rows.map(({ total }) => total)));
    const who = seatList(episode, seats);
    const their = seats.length > 1 ? "their" : "its";
    return {
      demand: prose`Demand was the limit for ${who}: ${their} vans kept up with the orders, and spent ${share(({ causes }) => causes["no-orders"])} of the time waiting for one.`,
      metering: prose`Metering was the limit for ${who}: ${their} own dispatch and spread kept loaded vans in the depot for ${share(meteredTicks)} of van time.`,
      traffic: prose`Traffic was the limit for ${who}: ${share(obstructedTicks)} of van time went on waiting for other vans.`,
      vans: prose`The number of vans was the limit for ${who}: orders came faster than ${counted(state.config.fleetSize, "van")} could carry them. With a backlog, priority near gives the shortest trips.`,
      time: prose`Time was the limit for ${who}: little held ${their} vans up, and most undelivered parcels were already on board at the end.`,
    }[limit];
  });
}

export function totalsLine(state: State, opening: Prose = ["The fleets delivered"]): Prose {
  const fates = SEATS.map((seat) => undelivered(state, seat));
  const rest = FATE_NAMES.flatMap((fate) => {
    const parcels = sum(fates.map((counts) => counts[fate]));
    return parcels > 0 ? `${numeral(parcels)} ${FATES[fate]}` : [];
  });
  const delivered = prose`${opening} ${sum([...state.delivered])} of ${counted(SEATS.length * ordersPlaced(state), "order")}`;
  return rest.length > 0 ? prose`${delivered}. The rest: ${listOf(rest)}.` : prose`${delivered}.`;
}

/** The first seat and the last, whose gap the post-mortem accounts for and the redraws then test. */
export const bestAndWorst = (scores: number[]): number[] =>
  [Math.max(...scores), Math.min(...scores)].map((score) => scores.indexOf(score));

/** Accounts for the gap between first and last exactly, since both were sent the same orders. */
export function gapLines({ episode }: GridlockReplay, state: State): Prose[] {
  const [best, worst] = bestAndWorst([...state.delivered]);
  if (best === worst) return [];
  const [ahead, behind] = [undelivered(state, best), undelivered(state, worst)];
  const parts = FATE_NAMES.flatMap((fate) => {
    const more = behind[fate] - ahead[fate];
    return more === 0 ? [] : `${numeral(Math.abs(more))} ${more > 0 ? "more" : "fewer"} ${FATES[fate]}`;
  });
  const [slow, quick] = [worst, best].map((seat) => meanTripSeconds(state, seat).toFixed(1));
  const trips = state.delivered[worst] > 0 ? ` Its trips averaged ${slow} s, against ${quick} s.` : "";
  const gap = counted(state.delivered[best] - state.delivered[worst], "parcel");
  return [
    prose`${seatLink(episode, worst)} was ${gap} behind ${seatLink(episode, best)} on the same orders: it had ${listOf(parts)}.${trips}`,
  ];
}
