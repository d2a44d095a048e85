import { SEAT_COUNT } from "../../../core/episode.ts";
import { BAY_WORDS_PER_SEAT, toggleBay } from "./bays.ts";
import { DEPOT_NODES, DISTRICT_COUNT, LANE_COUNT, LANE_KINDS, NODE_COUNT, NONE } from "./city.ts";
import { rulesOf, type Config } from "./config.ts";
import { LANE_SET_WORDS } from "./lane-set.ts";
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

type View = Int32Array | Int16Array | Uint8Array;
type Take = <V extends View>(
  type: { new (buffer: ArrayBuffer, offset: number, length: number): V; BYTES_PER_ELEMENT: number },
  length: number,
) => V;

const inPairs = ({ buffer, byteOffset, length }: Int16Array) =>
  new Int32Array(buffer, byteOffset, length / 2);

function layOut(config: Config, setup: Setup, buffer: ArrayBuffer, take: Take) {
  const vans = SEAT_COUNT * config.fleetSize;
  const backlogCapacity = Math.max(0, Math.min(config.backlogMax, setup.destinations.length));
  const [noise, cost] = [
    take(Int16Array, LANE_COUNT * SEAT_COUNT),
    take(Int16Array, LANE_COUNT * SEAT_COUNT),
  ];
  const tariffs = new Int16Array((config.laneCells + 1) * LANE_KINDS * SEAT_COUNT);
  return {
    // Outside the buffer.
    config: rulesOf(config),
    setup,
    vanCount: vans,
    backlogCapacity,
    /** Each seat's depot node. */
    homes: Uint8Array.from(setup.depots, (depot) => DEPOT_NODES[depot]),
    seatOf: new Uint8Array(vans).map((_, van) => van / config.fleetSize),
    observer: null as Observer | null,
    /** The plans in force, by seat. They follow from `turn`. */
    plans: OPENING_PLANS.map(leversOf),
    /** What those plans make a lane cost, by occupancy, kind of lane and seat. 0 until worked out. */
    tariffs,
    tariffPairs: inPairs(tariffs),
    bytes: new Uint8Array(buffer),

    // Single values.
    tick: take(Int32Array, 1),
    /** The last turn that started, or −1. */
    turn: take(Int32Array, 1),
    /** The last tick in which a van changed lane or route. */
    shiftedTick: take(Int32Array, 1),
    /** The last tick in which a van docked. */
    dockedTick: take(Int32Array, 1),
    nextParcel: take(Int32Array, 1),
    nextLoadedTick: take(Int32Array, 1),
    nextAspectTick: take(Int32Array, 1),
    generator: take(Int32Array, 4),

    // By van.
    /** `NONE` while docked. */
    lane: take(Int16Array, vans),
    cell: take(Uint8Array, vans),
    /** The furthest cell that it can reach while the vans ahead of it stay in the lane. */
    stopCell: take(Uint8Array, vans),
    /** The vans that entered its lane just before and just after it, or `NONE`. */
    ahead: take(Int16Array, vans),
    behind: take(Int16Array, vans),
    carrying: take(Uint8Array, vans),
    parcel: take(Int32Array, vans),
    destination: take(Uint8Array, vans),
    target: take(Uint8Array, vans),
    /** When its loading ends, or ended. */
    loadedTick: take(Int32Array, vans),
    releaseTick: take(Int32Array, vans),
    deliveredTick: take(Int32Array, vans),
    movedTick: take(Int32Array, vans),
    /** When it entered its lane or docked, and where it stood as that tick began. */
    enteredTick: take(Int32Array, vans),
    fromLane: take(Int16Array, vans),
    fromCell: take(Uint8Array, vans),
    /** The headings still to take after its own lane, as a stack: the next is on top. */
    route: take(Uint8Array, vans * ROUTE_CAPACITY),
    routeLength: take(Uint8Array, vans),
    /** When a replan last changed its route. */
    reroutedTick: take(Int32Array, vans),

    /** The set of vans on the road that have not come to a stop. */
    rolling: take(Int32Array, Math.ceil(vans / 32)),
    /** Those of them that are sure to advance at the next movement step, with nothing to note. */
    cruising: take(Int32Array, Math.ceil(vans / 32)),

    // The step's notes, by van.
    reason: take(Uint8Array, vans),
    reasonSince: take(Int32Array, vans),
    /** The van in its way on the road, and the lane it was refused. A refusal is remembered until it moves. */
    blocker: take(Int16Array, vans),
    wantedLane: take(Int16Array, vans),

    // The notes, tallied.
    /** At `seat × REASON_COUNT + reason`: vans now, and van-ticks in spells that have ended. */
    reasonCounts: take(Int16Array, SEAT_COUNT * REASON_COUNT),
    reasonTicks: take(Int32Array, SEAT_COUNT * REASON_COUNT),
    /** By lane: vans noted as queueing, with a byte for each seat. A whole fleet fits a byte, so words can be summed. */
    queueing: take(Int32Array, LANE_COUNT),
    /** By lane: vans in it that wait for another van. */
    obstructed: take(Uint8Array, LANE_COUNT),
    obstructedLanes: take(Int32Array, LANE_SET_WORDS),
    /** By lane out of a depot: ready vans that were refused it, and the van that was in their way. */
    turnedAway: take(Uint8Array, LANE_COUNT),
    exitBlocker: take(Int16Array, LANE_COUNT),
    bays: take(Int32Array, SEAT_COUNT * BAY_WORDS_PER_SEAT),

    // By lane. Its vans are a list: first those packed against the stop line, then those rolling.
    occupancy: take(Uint8Array, LANE_COUNT),
    front: take(Int16Array, LANE_COUNT),
    back: take(Int16Array, LANE_COUNT),
    packed: take(Uint8Array, LANE_COUNT),
    lastPacked: take(Int16Array, LANE_COUNT),
    fullLanes: take(Int32Array, LANE_SET_WORDS),
    /** Service ranks of the lanes with a van on the stop line. */
    stopLines: take(Int32Array, LANE_SET_WORDS),
    /** Service ranks of the lanes that have green. */
    green: take(Int32Array, LANE_SET_WORDS),

    // At `4 × lane + seat`, and the same again as pairs of seats.
    noise,
    cost,
    noisePairs: inPairs(noise),
    costPairs: inPairs(cost),

    // By seat.
    onRoad: take(Int32Array, SEAT_COUNT),
    delivered: take(Int32Array, SEAT_COUNT),
    /** Deliveries as the current turn started, and in the whole turn before it. */
    deliveredAtTurnStart: take(Int32Array, SEAT_COUNT),
    deliveredInTurnBefore: take(Int32Array, SEAT_COUNT),
    ordersCreated: take(Int32Array, SEAT_COUNT),
    tripTicks: take(Int32Array, SEAT_COUNT),
    backlog: take(Int32Array, SEAT_COUNT),
    /** At `seat × backlogCapacity + place`, oldest first. A round indexes the destination list. */
    orderParcel: take(Int32Array, SEAT_COUNT * backlogCapacity),
    orderRound: take(Int32Array, SEAT_COUNT * backlogCapacity),

    // The replan queue, a ring.
    replanQueue: take(Int16Array, vans),
    replanStart: take(Int32Array, 1),
    replanLength: take(Int32Array, 1),
    awaitsReplan: take(Uint8Array, vans),

    // Statistics. The window is the turn so far.
    windowStart: take(Int32Array, 1),
    opportunities: take(Int32Array, SEAT_COUNT),
    blocked: take(Int32Array, SEAT_COUNT),
    windowOpportunities: take(Int32Array, SEAT_COUNT),
    windowBlocked: take(Int32Array, SEAT_COUNT),
    /** Vans that moved in this tick and were then stopped: not blocked, whatever their note says. */
    stoppedAfterMoving: take(Int32Array, SEAT_COUNT),
    /** Of stalls that have ended. */
    stalledTicks: take(Int32Array, SEAT_COUNT),
    districtVans: take(Int32Array, DISTRICT_COUNT),
    /** A district's window sum, less `districtVans × tick`: it changes only as vans come and go. */
    districtOffset: take(Int32Array, DISTRICT_COUNT),
    districtFullLanes: take(Uint8Array, DISTRICT_COUNT),
    fullLaneCount: take(Int32Array, 1),
    /** When each lane was flagged as jammed, or `NONE`. */
    jamTick: take(Int32Array, LANE_COUNT),
    /** Lanes whose flag may have to change, and whether there are any. */
    jamSuspects: take(Int32Array, LANE_SET_WORDS),
    hasJamSuspects: take(Uint8Array, 1),
    /** Each district's last `gridlock` event, or `NONE`. */
    gridlockTick: take(Int32Array, DISTRICT_COUNT),
    gridlockEvents: take(Int32Array, 1),

    // The figures as last published.
    heat: take(Uint8Array, DISTRICT_COUNT),
    stallPercent: take(Uint8Array, SEAT_COUNT),
    jamIndex: take(Int32Array, 1),
    jamIndexSum: take(Int32Array, 1),
    jamIndexSamples: take(Int32Array, 1),
    jamIndexPeak: take(Int32Array, 1),
  };
}

/** Everything that a later tick reads is a view of one buffer, `bytes`. */
export type State = ReturnType<typeof layOut>;

/** The state before the first turn starts. */
export function createState(config: Config, setup: Setup): State {
  const state = allocate(config, setup);
  const { turn, lane, behind, parcel, fromLane, reroutedTick, blocker, wantedLane } = state;
  const { front, back, lastPacked, deliveredTick, jamTick, gridlockTick } = state;
  for (const view of [turn, lane, behind, parcel, fromLane, reroutedTick, blocker, wantedLane])
    view.fill(NONE);
  for (const view of [front, back, lastPacked, deliveredTick, jamTick, gridlockTick]) view.fill(NONE);
  state.generator.set(setup.generator);
  state.nextParcel[0] = 1;
  state.target.set(state.seatOf.map((seat) => state.homes[seat]));
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    state.reasonCounts[seat * REASON_COUNT + NO_ORDERS] = config.fleetSize;
  }
  for (let van = 0; van < state.vanCount; van++) toggleBay(state, van, NO_ORDERS);
  // With a threshold of 0, even an empty lane is jammed.
  state.jamSuspects.fill(-1);
  state.hasJamSuspects[0] = 1;
  return state;
}

/** Lays the state out twice: once to measure it, and once over a buffer of that size. */
function allocate(config: Config, setup: Setup): State {
  let size = 0;
  const over = (buffer: ArrayBuffer): State =>
    layOut(config, setup, buffer, (type, length) => {
      const offset = size;
      size += 4 * Math.ceil((length * type.BYTES_PER_ELEMENT) / 4);
      return buffer.byteLength > 0 ? new type(buffer, offset, length) : new type(buffer, 0, 0);
    });
  over(new ArrayBuffer(0));
  const buffer = new ArrayBuffer(size);
  size = 0;
  return over(buffer);
}
