/** Where the vans' time went, as the post-mortem ranks it. */
import { sum } from "es-toolkit";
import type { PostMortem } from "../../analysis/explainer.ts";
import type { LedgerRow } from "../../analysis/findings.ts";
import { ticksByCause } from "../../analysis/ledger.ts";
import { SEATS } from "../../replay/episode.ts";
import { percent, seatLink, sentences, shares } from "../../text/phrases.ts";
import { counted, moment, prose, seatRef } from "../../text/prose.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { laneRef } from "../refs.ts";
import { LANES } from "../rules/city.ts";
import { DEFAULT_PLAN, releaseAllowance, roadCap } from "../rules/plan.ts";
import type { GridlockHistory } from "../types.ts";
import { spanText, starvationText } from "./incidents.ts";
import { meteredTicks, obstructedTicks } from "./parcels.ts";
import { laneLink, turnLink } from "./words.ts";

type Cause = PostMortem["causes"][number];

const MOST_BOTTLENECKS = 3;
const BOTTLENECK_SHARE = 0.03;
/** A cause smaller than this share of the time it comes out of is left unsaid. */
const SMALLEST_SHARE = 0.01;

const allVanTicks = ({ findings }: GridlockHistory): number => sum(findings.ledger.map(({ total }) => total));

function busiestTick({ findings }: GridlockHistory): number {
  const { lines, stride } = findings.series.find(({ id }) => id === "on-road")!;
  const totals = lines[0].map((_, sample) => sum(lines.map((line) => line[sample])));
  return Math.min(findings.through, stride * totals.indexOf(Math.max(...totals)));
}

export const lanesByLoss = ({ findings: { details } }: GridlockHistory): number[] =>
  LANES.filter((lane) => details.lossByLane[lane] > 0).sort(
    (a, b) => details.lossByLane[b] - details.lossByLane[a],
  );

function metering({ episode, findings }: GridlockHistory, row: LedgerRow): Cause {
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
    text: prose`Loaded vans waited in the depot for ${percent(cost, row.total)} of its van time. The dearest was ${turnLink(episode.turnTicks, turn, seatRef(seat))}, when ${setting}.`,
    cost,
    tick,
    ref: seatRef(seat),
  };
}

function bottleneck(history: GridlockHistory, lane: number): Cause {
  const { episode, findings } = history;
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
      prose`Queues that started here took ${percent(cost, allVanTicks(history))} of all van time.`,
      !!starved &&
        prose`The lane was starved from ${moment(starved.startTick, ref)}. ${starvationText(starved)}`,
      !!ring &&
        prose`It was in a ring of ${ring.lanes.length} full lanes, each waiting for the next, ${spanText(history, ring)}.`,
      !!tree &&
        prose`By ${moment(tree.peakTick, ref)} it held up ${tree.lanes.length} full lanes. Vans in them: ${shares(episode, tree.vansBySeat)}.`,
    ),
    cost,
    tick: (ring ?? tree ?? starved)?.startTick ?? findings.details.worstTickByLane[lane],
    ref,
  };
}

function otherQueues(history: GridlockHistory, lanes: number[], areTheRest: boolean): Cause {
  const { episode, findings } = history;
  const cost = sum(lanes.map((lane) => findings.details.lossByLane[lane]));
  const atFault = SEATS.map((seat) =>
    sum(findings.ledger.flatMap(({ faults }) => Object.values(faults).map((bySeat) => bySeat[seat]))),
  );
  const all = sum(findings.ledger.map(obstructedTicks));
  return {
    title: [areTheRest ? "Other queues" : "Queues"],
    text: prose`They took ${percent(cost, allVanTicks(history))} of all van time, at ${counted(lanes.length, "stop line")}, most at ${laneLink(lanes[0])}. Whose van was at the head, over all queues: ${shares(episode, atFault, (ticks) => percent(ticks, all))}.`,
    cost,
    tick: findings.details.worstTickByLane[lanes[0]],
    ref: laneRef(lanes[0]),
  };
}

function unavoidable(history: GridlockHistory): Cause[] {
  const costOf = (cause: string) => ticksByCause(history.findings.ledger, cause);
  const share = (cause: string) => percent(costOf(cause), allVanTicks(history));
  return [
    {
      title: ["Waiting for orders"],
      text: prose`Vans stood idle with nothing to load for ${share("no-orders")} of all van time. No plan brings more orders.`,
      cost: costOf("no-orders"),
      tick: 0,
      ref: null,
    },
    {
      title: ["Red lights"],
      text: prose`Vans at the front of their lane waited for green for ${share("red-light")} of all van time. Routes take no account of signals.`,
      cost: costOf("red-light"),
      tick: busiestTick(history),
      ref: null,
    },
  ];
}

export function causesOf(history: GridlockHistory): Cause[] {
  const { ledger, details } = history.findings;
  const isWorthSaying = (cost: number, total = allVanTicks(history)) => cost > SMALLEST_SHARE * total;
  const lanes = lanesByLoss(history);
  const worst = lanes
    .slice(0, MOST_BOTTLENECKS)
    .filter((lane) => details.lossByLane[lane] > BOTTLENECK_SHARE * allVanTicks(history));
  const rest = lanes.slice(worst.length);
  const general = [
    ...(rest.length > 0 ? [otherQueues(history, rest, worst.length > 0)] : []),
    ...unavoidable(history),
  ];
  const metered = ledger.filter((row) => isWorthSaying(meteredTicks(row), row.total));
  return [
    ...metered.map((row) => metering(history, row)),
    ...worst.map((lane) => bottleneck(history, lane)),
    ...general.filter(({ cost }) => isWorthSaying(cost)),
  ].sort((a, b) => b.cost - a.cost);
}
