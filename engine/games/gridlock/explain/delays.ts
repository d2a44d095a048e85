/** Where the vans' time went. This is a description: what it cost in parcels, only an experiment can tell. */
import { sum, union } from "es-toolkit";
import type { Delay, PostMortem } from "../../../core/explainer.ts";
import { ticksByCause, type LedgerRow } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { percent, seatLink, sentences, shares } from "../../../text/phrases.ts";
import { counted, prose, seatRef, tickLink } from "../../../text/prose.ts";
import { lanesByLoss } from "../analysis/analyser.ts";
import { incidentsOf, lastingRing } from "../analysis/incidents.ts";
import { laneRef } from "../refs.ts";
import { DEFAULT_PLAN, releaseAllowance, roadCap } from "../rules/plan.ts";
import type { State } from "../rules/state.ts";
import type { GridlockReplay } from "../types.ts";
import { spanText, starvationText } from "./incidents.ts";
import { hopelessOrders, ordersPlaced } from "./parcels.ts";
import { originText } from "./queue.ts";
import { laneLink, turnLink } from "../words.ts";

const MOST_BOTTLENECKS = 3;
const BOTTLENECK_SHARE = 0.03;
/** A loss smaller than this share of the time it comes out of is left unsaid. */
const NOTICEABLE_SHARE = 0.01;

export const meteredTicks = ({ causes }: LedgerRow): number =>
  causes["held-by-cap"] + causes["held-by-spread"];
const obstructedTicks = ({ faults }: LedgerRow): number => sum(Object.values(faults).flat());

const allVanTicks = ({ findings }: GridlockReplay): number => sum(findings.ledger.map(({ total }) => total));

function metering({ episode, findings }: GridlockReplay, row: LedgerRow): Delay {
  const { seat } = row;
  const { turn, byCap, bySpread } = findings.details.mostMetered[seat];
  const tick = turn * episode.turnTicks;
  const cost = meteredTicks(row);
  const plan = episode.plans[turn]?.[seat] ?? DEFAULT_PLAN;
  const setting =
    byCap >= bySpread
      ? `dispatch ${plan.dispatch} allowed ${counted(roadCap(plan, episode.config.fleetSize), "van")} on the road`
      : `spread ${plan.spread} let out ${counted(releaseAllowance(plan), "van")} a step`;
  return {
    title: prose`${seatLink(episode, seat)} held its own vans back`,
    text: prose`Its dispatch and spread kept loaded vans in the depot for ${percent(cost, row.total)} of its van time, most of all in ${turnLink(episode.turnTicks, turn, seatRef(seat))}, when ${setting}.`,
    cost,
    tick,
    ref: seatRef(seat),
  };
}

function bottleneck(replay: GridlockReplay, lane: number): Delay {
  const { episode, findings } = replay;
  const cost = findings.details.lossByLane[lane];
  const starved = incidentsOf(findings.incidents, "starved").find((incident) => incident.lane === lane);
  const ring = incidentsOf(findings.incidents, "ring").findLast(({ lanes }) => lanes.includes(lane));
  const [tree] = incidentsOf(findings.incidents, "spillback")
    .filter(({ rootLane }) => rootLane === lane)
    .sort((a, b) => b.lanes.length - a.lanes.length);
  const ref = laneRef(lane);
  return {
    title: prose`${ring ? "A ring at" : tree ? "Spillback behind" : "Queues behind"} ${laneLink(lane)}`,
    text: sentences(
      prose`Queues whose head was here took ${percent(cost, allVanTicks(replay))} of all van time.`,
      !!starved &&
        prose`The lane was starved from ${tickLink(starved.startTick, ref)}. ${starvationText(starved)}`,
      !!ring &&
        prose`It was in a ring of ${ring.lanes.length} full lanes, each waiting for the next, ${spanText(replay, ring)}.`,
      !!tree &&
        prose`By ${tickLink(tree.peakTick, ref)} it was the root of ${tree.lanes.length} full lanes. Vans in them: ${shares(episode, tree.vansBySeat)}. ${originText(episode, tree.firstFull)}`,
    ),
    cost,
    tick: (ring ?? tree ?? starved)?.startTick ?? findings.details.worstTickByLane[lane],
    ref,
  };
}

function otherQueues(replay: GridlockReplay, lanes: number[], areTheRest: boolean): Delay {
  const { episode, findings } = replay;
  const cost = sum(lanes.map((lane) => findings.details.lossByLane[lane]));
  const waitedOn = SEATS.map((seat) =>
    sum(findings.ledger.flatMap(({ faults }) => Object.values(faults).map((bySeat) => bySeat[seat]))),
  );
  const all = sum(findings.ledger.map(obstructedTicks));
  return {
    title: [areTheRest ? "Other queues" : "Queues"],
    text: sentences(
      prose`Together they took ${percent(cost, allVanTicks(replay))} of all van time, at ${counted(lanes.length, "stop line")}, most at ${laneLink(lanes[0])}.`,
      // The ledger does not say who was waited on by stop line, so that can be given only for all queues at once.
      !areTheRest &&
        prose`Whose van was at the head: ${shares(episode, waitedOn, (ticks) => percent(ticks, all))}.`,
    ),
    cost,
    tick: findings.details.worstTickByLane[lanes[0]],
    ref: laneRef(lanes[0]),
  };
}

/** What bounds every seat's score, whatever its plans. `state` is the last. */
export function unavoidable(replay: GridlockReplay, state: State): PostMortem["unavoidable"] {
  const [orders, late] = [ordersPlaced(state), hopelessOrders(state)];
  const ticksOf = (cause: string) => ticksByCause(replay.findings.ledger, cause);
  const share = (cause: string) => percent(ticksOf(cause), allVanTicks(replay));
  return [
    {
      title: ["The orders"],
      text: sentences(
        prose`Each fleet was sent ${orders}, and no plan brings more.`,
        late > 0 && prose`At least ${late} came too late for any van to reach the door.`,
        ticksOf("no-orders") > 0 && prose`Waiting for one took ${share("no-orders")} of all van time.`,
      ),
    },
    {
      title: ["The signals"],
      text: prose`They keep a fixed cycle, and routes take no account of them. Waiting at a red stop line took ${share("red-light")} of all van time.`,
    },
  ];
}

/** The stop lines that get an entry of their own: the dearest, and that of the ring that locked the city. */
function namedLanes(replay: GridlockReplay, byLoss: number[]): number[] {
  const { incidents, details } = replay.findings;
  const dearest = byLoss
    .slice(0, MOST_BOTTLENECKS)
    .filter((lane) => details.lossByLane[lane] > BOTTLENECK_SHARE * allVanTicks(replay));
  const lock = lastingRing(incidents);
  const locked = byLoss.find((lane) => lock?.lanes.includes(lane));
  return locked === undefined ? dearest : union(dearest, [locked]);
}

export function delays(replay: GridlockReplay): Delay[] {
  const isWorthSaying = (cost: number, total = allVanTicks(replay)) => cost > NOTICEABLE_SHARE * total;
  const lanes = lanesByLoss(replay.findings.details);
  const named = namedLanes(replay, lanes);
  const bottlenecks = named.map((lane) => bottleneck(replay, lane));
  const rest = lanes.filter((lane) => !named.includes(lane));
  const others = rest.length > 0 ? otherQueues(replay, rest, named.length > 0) : null;
  const metered = replay.findings.ledger.filter((row) => isWorthSaying(meteredTicks(row), row.total));
  // However much the other queues add up to, they come after those that they are other than.
  const rank = (cause: Delay) =>
    cause === others ? Math.min(...[cause, ...bottlenecks].map(({ cost }) => cost)) : cause.cost;
  return [
    ...metered.map((row) => metering(replay, row)),
    ...bottlenecks,
    ...(others && isWorthSaying(others.cost) ? [others] : []),
  ].sort((a, b) => rank(b) - rank(a));
}
