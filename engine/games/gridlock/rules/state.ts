import { SEAT_COUNT } from "../../../core/episode.ts";
import { inOneBuffer, type Take } from "./buffer.ts";
import { layOutCache } from "./cache.ts";
import { DEPOT_NODES, DISTRICT_COUNT, LANE_COUNT, NODE_COUNT, NONE } from "./city.ts";
import { rulesOf, type Config } from "./config.ts";
import { include } from "./sets.ts";
import { leversOf, OPENING_PLANS } from "./plan.ts";
import { NO_ORDERS, REASON_COUNT } from "./reasons.ts";
import type { Setup } from "./setup.ts";

/** A cheapest path visits no node twice. */
export const ROUTE_CAPACITY = NODE_COUNT - 1;

/** Told of events at the moment they happen, so that it can read the state as it then is. */
export interface Observer {
  turnStarted?(): void;
  delivered?(van: number, node: number): void;
  jammed?(lane: number): void;
  jamCleared?(lane: number): void;
  gridlocked?(district: number): void;
  published?(): void;
  noted?(van: number, reason: number): void;
}

function layOut(config: Config, setup: Setup, take: Take, bytes: Uint8Array) {
  const vans = SEAT_COUNT * config.fleetSize;
  const backlogCapacity = Math.max(0, Math.min(config.backlogMax, setup.destinations.length));
  const noise = take(Int16Array, LANE_COUNT * SEAT_COUNT);
  return {
    // Outside the buffer.
    bytes,
    config: rulesOf(config),
    setup,
    vanCount: vans,
    backlogCapacity,
    /** Each seat's depot node. */
    homes: Uint8Array.from(setup.depots, (depot) => DEPOT_NODES[depot]),
    seatOf: new Uint8Array(vans).map((_, van) => van / config.fleetSize),
    observer: null as Observer | null,
    /** Hears of what makes a seat's headlines, while the analysis may be observing. */
    reporter: null as Pick<Observer, "jammed" | "gridlocked"> | null,
    /** The plans in force, by seat. They follow from `turn`. */
    plans: Array.from(OPENING_PLANS, leversOf),

    // Shared.
    tick: take(Int32Array, 1),
    /** The last turn that started. */
    turn: take(Int32Array, 1).fill(NONE),
    generator: take(Int32Array, 4),
    nextParcel: take(Int32Array, 1).fill(1),
    /** A ring. */
    replanQueue: take(Int16Array, vans),
    replanStart: take(Int32Array, 1),
    replanLength: take(Int32Array, 1),

    // By van.
    /** `NONE` while docked. */
    lane: take(Int16Array, vans).fill(NONE),
    cell: take(Uint8Array, vans),
    parcel: take(Int32Array, vans).fill(NONE),
    destination: take(Uint8Array, vans),
    target: take(Uint8Array, vans),
    /** When its loading ends, or ended. */
    loadedTick: take(Int32Array, vans),
    carrying: take(Uint8Array, vans),
    /** The headings still to take after its own lane, as a stack: the next is on top. */
    route: take(Uint8Array, vans * ROUTE_CAPACITY),
    routeLength: take(Uint8Array, vans),
    movedTick: take(Int32Array, vans),
    releaseTick: take(Int32Array, vans),

    // Each lane's vans are a list, from `front` by way of each van's `behind` to `back`.
    occupancy: take(Uint8Array, LANE_COUNT),
    front: take(Int16Array, LANE_COUNT).fill(NONE),
    back: take(Int16Array, LANE_COUNT).fill(NONE),
    behind: take(Int16Array, vans).fill(NONE),
    ahead: take(Int16Array, vans),

    // By seat.
    /** At `4 × lane + seat`. */
    noise,
    backlog: take(Int32Array, SEAT_COUNT),
    /** At `seat × backlogCapacity + place`, oldest first. A round indexes the destination list. */
    orderParcel: take(Int32Array, SEAT_COUNT * backlogCapacity),
    orderRound: take(Int32Array, SEAT_COUNT * backlogCapacity),
    ordersCreated: take(Int32Array, SEAT_COUNT),
    onRoad: take(Int32Array, SEAT_COUNT),
    delivered: take(Int32Array, SEAT_COUNT),
    /** Deliveries as the current turn started, and in the whole turn before it. */
    deliveredAtTurnStart: take(Int32Array, SEAT_COUNT),
    deliveredInTurnBefore: take(Int32Array, SEAT_COUNT),
    tripTicks: take(Int32Array, SEAT_COUNT),

    // Statistics, step 8. The window is the turn so far.
    windowStart: take(Int32Array, 1),
    /** A district's window sum, less its vans × the tick: it changes only as vans come and go. */
    districtOffset: take(Int32Array, DISTRICT_COUNT),
    opportunities: take(Int32Array, SEAT_COUNT),
    blocked: take(Int32Array, SEAT_COUNT),
    windowOpportunities: take(Int32Array, SEAT_COUNT),
    windowBlocked: take(Int32Array, SEAT_COUNT),
    /** Of stalls that have ended. */
    stalledTicks: take(Int32Array, SEAT_COUNT),
    /** When each lane was flagged as jammed, and each district last raised `gridlock`. */
    jamTick: take(Int32Array, LANE_COUNT).fill(NONE),
    gridlockTick: take(Int32Array, DISTRICT_COUNT).fill(NONE),
    gridlockEvents: take(Int32Array, 1),
    // The figures as last published.
    heat: take(Uint8Array, DISTRICT_COUNT),
    stallPercent: take(Uint8Array, SEAT_COUNT),
    jamIndex: take(Int32Array, 1),
    jamIndexSum: take(Int32Array, 1),
    jamIndexSamples: take(Int32Array, 1),
    jamIndexPeak: take(Int32Array, 1),

    // The step's notes, which explanations and the board read. By van, unless they say otherwise.
    reason: take(Uint8Array, vans),
    reasonSince: take(Int32Array, vans),
    /** Van-ticks in spells that have ended, at `seat × REASON_COUNT + reason`. */
    reasonTicks: take(Int32Array, SEAT_COUNT * REASON_COUNT),
    /** The van in its way on the road, and the lane it was refused. A refusal is remembered until it moves. */
    blocker: take(Int16Array, vans).fill(NONE),
    wantedLane: take(Int16Array, vans).fill(NONE),
    /** By lane out of a depot: the van in the way of those that were refused it. */
    exitBlocker: take(Int16Array, LANE_COUNT),
    /** When it entered its lane or docked, and where it stood as that tick began. */
    enteredTick: take(Int32Array, vans),
    fromLane: take(Int16Array, vans).fill(NONE),
    fromCell: take(Uint8Array, vans),
    deliveredTick: take(Int32Array, vans).fill(NONE),
    /** When it last moved after standing for longer than a movement period. */
    resumedTick: take(Int32Array, vans).fill(NONE),
    /** When a replan last changed its route. */
    reroutedTick: take(Int32Array, vans).fill(NONE),

    cache: layOutCache(take, vans, config.laneCells, noise),
  };
}

/** The rules' state, the step's notes and the cache. All that a later tick reads is a view of `bytes`. */
export type State = ReturnType<typeof layOut>;

/** The state before the first turn starts. */
export function createState(config: Config, setup: Setup): State {
  const state = inOneBuffer((take, bytes) => layOut(config, setup, take, bytes));
  state.generator.set(setup.generator);
  state.seatOf.forEach((seat, van) => {
    state.target[van] = state.homes[seat];
    state.cache.reasonCounts[seat * REASON_COUNT + NO_ORDERS]++;
    include(state.cache.idle, van);
  });
  return state;
}
