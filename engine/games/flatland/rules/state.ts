import { SEAT_COUNT } from "../../../core/episode.ts";
import { CELL_COUNT } from "./grid.ts";

export const Status = { waiting: 0, running: 1, held: 2, malfunctioning: 3, arrived: 4 } as const;
export const STATUS_NAMES = Object.keys(Status);

/** What a train did in the last tick, noted by the rule that decided it. */
export const Reason = {
  notDue: 0,
  platformOccupied: 1,
  held: 2,
  parked: 3,
  noRoute: 4,
  broken: 5,
  crossing: 6,
  cellOccupied: 7,
  interlock: 8,
  moved: 9,
  arrived: 10,
} as const;
export type ReasonName = keyof typeof Reason;
export const REASON_NAMES = Object.keys(Reason) as ReasonName[];

export const isStoppedByOrder = (reason: number): boolean =>
  reason === Reason.held || reason === Reason.parked || reason === Reason.noRoute;

/** What a seat is told became of its order. */
export const Result = {
  held: 0,
  running: 1,
  malfunction: 2,
  arrived: 3,
  deadlocked: 4,
  no_siding: 5,
  no_route: 6,
} as const;

export const END_RULES = ["allArrived", "quiescent", "tickCap", "wallClock", "fault"] as const;
export type EndRule = (typeof END_RULES)[number];

/** Indices into `state.sets`, each of which is a `TrainSet`. */
export const Trains = {
  waiting: 0,
  onGrid: 1,
  broken: 2,
  onTime: 3,
  viaPending: 4,
  /** Off the grid, but shown to its seat with a route: its order has changed. */
  routed: 5,
  /** The game's own flags, now and a tick ago. */
  jam: 6,
  deadlock: 7,
  previousJam: 8,
  previousDeadlock: 9,
  /** What happened in the last tick. */
  reordered: 10,
  brokeDown: 11,
  repaired: 12,
  departed: 13,
  passedVia: 14,
  moved: 15,
  /** Moved after standing still. */
  resumed: 16,
  refused: 17,
  arrived: 18,
} as const;

/** Indices into `state.counts`. */
export const Count = {
  tick: 0,
  /** An index into `END_RULES`, or `NONE`. */
  endRule: 1,
  turnsPlayed: 2,
  quietTicks: 3,
  arrivedTotal: 4,
  fleetOnTime: 5,
  malfunctions: 6,
  malfunctionTicks: 7,
  jams: 8,
  jamTicks: 9,
  jamSince: 10,
  longestJamTicks: 11,
  deadlocks: 12,
  deadlockTicks: 13,
  deadlockSince: 14,
} as const;

const SET_COUNT = Object.keys(Trains).length;
const COUNT_COUNT = Object.keys(Count).length;
const FLOW_COUNT = 2 * 38;
const FIELDS_PER_TRAIN = 22;
const SHARED_WORDS = SET_COUNT + COUNT_COUNT + 2 + 3 * SEAT_COUNT + FLOW_COUNT + CELL_COUNT / 4;

/** Everything that changes, as views of one buffer, so that a snapshot is one copy. */
export function createState(trainCount: number) {
  const buffer = new ArrayBuffer(4 * (SHARED_WORDS + FIELDS_PER_TRAIN * trainCount));
  let used = CELL_COUNT;
  const words = (length: number) => {
    used += 4 * length;
    return new Int32Array(buffer, used - 4 * length, length);
  };
  const perTrain = () => words(trainCount);

  return {
    bytes: new Uint8Array(buffer),
    /** By cell: the train on it, or `NONE`. */
    occupant: new Int8Array(buffer, 0, CELL_COUNT),
    /** By flow (see `Network.flowAt`): the trains inside that edge going that way. */
    flows: words(FLOW_COUNT),
    sets: words(SET_COUNT),
    counts: words(COUNT_COUNT),
    /** The high half, then the low. */
    hash: words(2),

    arrivedBySeat: words(SEAT_COUNT),
    onTimeBySeat: words(SEAT_COUNT),
    latenessBySeat: words(SEAT_COUNT),

    status: perTrain(),
    /** `NONE` off the grid. */
    cell: perTrain(),
    heading: perTrain(),
    progress: perTrain(),
    malfunctionLeft: perTrain(),
    stalledTicks: perTrain(),
    /** An index into the simulation's order book. */
    order: perTrain(),

    // Kept only for the seats' views.
    orderAge: perTrain(),
    lastResult: perTrain(),
    blockedTicks: perTrain(),
    blockedAtClose: perTrain(),
    blockedLastTurn: perTrain(),

    // The step's own notes, which the rules never read back from an earlier tick.
    reason: perTrain(),
    /** The train that refused it or stands on its platform, or `NONE`. */
    blocker: perTrain(),
    /** The position that it last asked for. For an arrived train, that is where it arrived. */
    wanted: perTrain(),
    /** The tick of its last move, or 0. For an arrived train, that is when it arrived. */
    movedAt: perTrain(),
    /** The position that its last move started from. */
    cameFrom: perTrain(),
    /** The tick at which it came onto its present edge or node. */
    enteredAt: perTrain(),
    departedAt: perTrain(),
    /** The tick of the turn at which its order last changed. */
    orderedAt: perTrain(),
    /** Its latest breakdown: the tick, and the duration drawn. */
    brokeAt: perTrain(),
    breakdownTicks: perTrain(),
  };
}

export type State = ReturnType<typeof createState>;
