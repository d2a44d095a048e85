import type { Cause, LedgerRow } from "../../analysis/findings.ts";
import { SEAT_COUNT, SEATS } from "../../replay/episode.ts";
import { seatRef } from "../../text/prose.ts";
import { LANE_COUNT, NONE } from "../city.ts";
import { LANE_SET_WORDS, lowestMember } from "../rules/lane-set.ts";
import { ticksByReason, vansWithReason } from "../rules/notes.ts";
import {
  BAY_BLOCKED,
  CELL_TAKEN,
  EXIT_BLOCKED,
  isRefused,
  isStanding,
  QUEUEING,
  REASONS,
} from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import type { GridlockSimulation } from "../simulation.ts";
import { nextLink, stoodLonger } from "./chains.ts";
import { RootFinder } from "./roots.ts";

/** One for each of the step's reasons. */
export const CAUSES: (Cause & { id: (typeof REASONS)[number] })[] = [
  { id: "moving", label: "Moving", nature: "work" },
  { id: "loading", label: "Loading", nature: "work" },
  { id: "no-orders", label: "No orders", nature: "idle" },
  { id: "awaiting-release", label: "Waiting for the release step", nature: "idle" },
  { id: "red-light", label: "Red light", nature: "idle" },
  { id: "awaiting-service", label: "Waiting for the service step", nature: "idle" },
  { id: "held-by-cap", label: "Held by the road cap", nature: "loss" },
  { id: "held-by-spread", label: "Held by spread", nature: "loss" },
  { id: "depot-exit-blocked", label: "Depot exit blocked", nature: "loss" },
  { id: "queueing", label: "Queueing", nature: "loss" },
  { id: "receiving-cell-taken", label: "Receiving cell taken", nature: "loss" },
  { id: "delivery-bay-blocked", label: "Delivery bay blocked", nature: "loss" },
];

const CAUSED_BY_OTHERS = [EXIT_BLOCKED, QUEUEING, CELL_TAKEN, BAY_BLOCKED];

const accountOf = (seat: number, reason: number, seatAtFault: number): number =>
  (seat * REASONS.length + reason) * SEAT_COUNT + seatAtFault;

/**
 * Charges each wait to the seat at the root of its chain. The state counts the ticks by reason itself.
 * Charges are worked out by the lane, only when a note has changed, and run until the next change.
 */
export class Ledger {
  readonly lossByLane = new Int32Array(LANE_COUNT);
  readonly worstTickByLane = new Int32Array(LANE_COUNT);
  private readonly state: State;
  private readonly finder: RootFinder;
  private readonly faults = new Int32Array(SEAT_COUNT * REASONS.length * SEAT_COUNT);
  private readonly longestQueue = new Uint8Array(LANE_COUNT);
  /** The running charges, as account, root lane and number of vans. */
  private readonly charges: Int32Array;
  private chargesLength = 0;
  private chargedSince = 0;

  constructor(state: State) {
    this.state = state;
    this.charges = new Int32Array(3 * state.vanCount);
    this.finder = new RootFinder(state.vanCount, {
      // A chain is placed at its last standing van, though the fault may lie with one passing in front.
      next(van) {
        const next = nextLink(state, van);
        return next !== NONE && isStanding(state.reason[next]) ? next : NONE;
      },
      prefer: (a, b) => stoodLonger(state, a, b),
    });
  }

  /** The notes changed in the tick just played. */
  reassess(): void {
    const { state } = this;
    this.settleUntil(state.tick[0] - 1);
    this.chargesLength = 0;
    this.finder.forget();
    for (let word = 0; word < LANE_SET_WORDS; word++) {
      for (let bits = state.obstructedLanes[word]; bits !== 0; bits &= bits - 1) {
        this.chargeLane(lowestMember(word, bits));
      }
    }
    for (let seat = 0; seat < SEAT_COUNT; seat++) {
      let van = seat * state.config.fleetSize;
      for (let left = vansWithReason(state, seat, EXIT_BLOCKED); left > 0; left--, van++) {
        while (state.reason[van] !== EXIT_BLOCKED) van++;
        this.charge(seat, EXIT_BLOCKED, this.finder.rootOf(van), 1);
      }
    }
  }

  rows({ episode }: GridlockSimulation): LedgerRow[] {
    const { state, faults } = this;
    this.settleUntil(state.tick[0]);
    return SEATS.map((seat) => {
      const ticks = ticksByReason(state, seat);
      const faultsFor = (reason: number) => SEATS.map((atFault) => faults[accountOf(seat, reason, atFault)]);
      return {
        id: episode.seats[seat].alias,
        ref: seatRef(seat),
        seat,
        total: state.config.fleetSize * state.tick[0],
        causes: Object.fromEntries(CAUSES.map(({ id }) => [id, ticks[REASONS.indexOf(id)]])),
        faults: Object.fromEntries(CAUSED_BY_OTHERS.map((reason) => [REASONS[reason], faultsFor(reason)])),
      };
    });
  }

  private chargeLane(lane: number): void {
    const { state } = this;
    const front = state.front[lane];
    const root = this.finder.rootOf(front);
    if (isRefused(state.reason[front])) this.charge(state.seatOf[front], state.reason[front], root, 1);
    for (let seat = 0; seat < SEAT_COUNT; seat++) {
      const vans = state.queueing[lane * SEAT_COUNT + seat];
      if (vans > 0) this.charge(seat, QUEUEING, root, vans);
    }
    if (state.obstructed[lane] > this.longestQueue[lane]) {
      this.longestQueue[lane] = state.obstructed[lane];
      this.worstTickByLane[lane] = state.tick[0];
    }
  }

  private charge(seat: number, reason: number, root: number, vans: number): void {
    const { state, charges } = this;
    const passer = nextLink(state, root);
    const atFault = passer === NONE || isStanding(state.reason[passer]) ? root : passer;
    charges[this.chargesLength++] = accountOf(seat, reason, state.seatOf[atFault]);
    charges[this.chargesLength++] = state.lane[root] === NONE ? state.wantedLane[root] : state.lane[root];
    charges[this.chargesLength++] = vans;
  }

  private settleUntil(tick: number): void {
    const { charges, faults, lossByLane } = this;
    const ticks = tick - this.chargedSince;
    for (let index = 0; index < this.chargesLength; index += 3) {
      const cost = charges[index + 2] * ticks;
      faults[charges[index]] += cost;
      lossByLane[charges[index + 1]] += cost;
    }
    this.chargedSince = tick;
  }
}
