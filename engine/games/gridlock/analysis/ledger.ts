import type { Cause, LedgerRow } from "../../../core/findings.ts";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { seatRef } from "../../../text/prose.ts";
import { EXITS, LANE_COUNT, NONE } from "../rules/city.ts";
import { ticksByReason, vansWithReason } from "../rules/notes.ts";
import { listObstructedLanes, obstructedIn, queueingBySeat, turnedAwayFrom } from "../rules/queries.ts";
import {
  BAY_BLOCKED,
  CELL_TAKEN,
  EXIT_BLOCKED,
  isObstructed,
  isRefused,
  QUEUEING,
  REASONS,
} from "../rules/reasons.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { nextReleaseTick, nextRoadTick } from "../rules/step.ts";
import { nextLink, RootFinder } from "./chain.ts";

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

const accountOf = (seat: number, reason: number, seatWaitedOn: number): number =>
  (reason * SEAT_COUNT + seatWaitedOn) * SEAT_COUNT + seat;

/**
 * Charges each wait to the seat at the root of its chain. The state counts the ticks by reason itself.
 * Charges go by the lane, and in advance: notes change only when vans move or signals do.
 */
export class Ledger {
  readonly lossByLaneAndSeat = new Int32Array(LANE_COUNT * SEAT_COUNT);
  readonly worstTickByLane = new Int32Array(LANE_COUNT);
  /** Every tick before this one has been charged. */
  chargedUntil = 0;
  /** Release steps change no note on the road, so lanes can be charged further ahead than depots. */
  private roadsChargedUntil = 0;
  private readonly state: State;
  private readonly finder: RootFinder;
  private readonly faults = new Int32Array(REASONS.length * SEAT_COUNT * SEAT_COUNT);
  private readonly longestQueue = new Uint8Array(LANE_COUNT);
  private readonly lanes = new Int16Array(LANE_COUNT);
  /** By lane: the seat that is waited on if a chain ends there. */
  private readonly seatWaitedOn = new Uint8Array(LANE_COUNT);
  /** By seat waited on: the sum of `queueingBySeat` over the lanes being charged. */
  private readonly queuedBehind = new Int32Array(SEAT_COUNT);

  constructor(state: State) {
    this.state = state;
    this.finder = new RootFinder(state);
  }

  /** Charges the tick just played, and those to come for which its notes will hold. */
  chargeAhead(): void {
    const { state } = this;
    if (state.tick[0] > this.roadsChargedUntil) this.chargeRoadsUntil(nextRoadTick(state));
    this.chargeDepotsUntil(Math.min(this.roadsChargedUntil, nextReleaseTick(state)));
  }

  rows({ episode }: GridlockSimulation): LedgerRow[] {
    const { state, faults } = this;
    // This refunds whatever was charged for ticks that never came.
    this.chargeRoadsUntil(state.tick[0]);
    this.chargeDepotsUntil(state.tick[0]);
    return SEATS.map((seat) => {
      const ticks = ticksByReason(state, seat);
      const faultsFor = (reason: number) =>
        SEATS.map((waitedOn) => faults[accountOf(seat, reason, waitedOn)]);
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

  lossByLane(): Int32Array {
    const losses = new Int32Array(LANE_COUNT);
    this.lossByLaneAndSeat.forEach((ticks, at) => (losses[Math.floor(at / SEAT_COUNT)] += ticks));
    return losses;
  }

  private chargeRoadsUntil(tick: number): void {
    this.chargeLanes(this.linkLanes(), tick - this.roadsChargedUntil);
    this.roadsChargedUntil = tick;
  }

  private chargeDepotsUntil(tick: number): void {
    const ticks = tick - this.chargedUntil;
    this.chargedUntil = tick;
    for (let seat = 0; seat < SEAT_COUNT; seat++) {
      if (vansWithReason(this.state, seat, EXIT_BLOCKED) > 0) this.chargeDepot(seat, ticks);
    }
  }

  /** Lists the lanes in which vans wait for others, links each to the next, and returns their number. */
  private linkLanes(): number {
    const { state, lanes, seatWaitedOn } = this;
    const { front, reason, seatOf } = state;
    const { links } = this.finder;
    const count = listObstructedLanes(state, lanes);
    for (let index = 0; index < count; index++) {
      const lane = lanes[index];
      const next = nextLink(state, front[lane]);
      const goesOn = next !== NONE && isObstructed(reason[next]);
      links[lane] = goesOn ? state.lane[next] : NONE;
      seatWaitedOn[lane] = seatOf[goesOn || next === NONE ? front[lane] : next];
    }
    this.finder.forget();
    return count;
  }

  private chargeLanes(count: number, ticks: number): void {
    const { state, lanes, faults, finder, seatWaitedOn, longestQueue, queuedBehind } = this;
    const losses = this.lossByLaneAndSeat;
    const { front, reason, seatOf, tick } = state;
    for (let index = 0; index < count; index++) {
      const lane = lanes[index];
      const root = finder.rootOf(lane);
      const van = front[lane];
      if (isRefused(reason[van])) {
        faults[accountOf(seatOf[van], reason[van], seatWaitedOn[root])] += ticks;
        losses[root * SEAT_COUNT + seatOf[van]] += ticks;
      }
      // A byte a seat, so that one addition serves all four.
      const queueing = queueingBySeat(state, lane);
      queuedBehind[seatWaitedOn[root]] += queueing;
      for (let at = root * SEAT_COUNT, counts = queueing; counts !== 0; at++, counts >>>= 8) {
        losses[at] += (counts & 255) * ticks;
      }
      if (obstructedIn(state, lane) <= longestQueue[lane]) continue;
      longestQueue[lane] = obstructedIn(state, lane);
      this.worstTickByLane[lane] = tick[0];
    }
    for (let waitedOn = 0; waitedOn < SEAT_COUNT; waitedOn++) {
      for (let seat = 0, counts = queuedBehind[waitedOn]; counts !== 0; seat++, counts >>>= 8) {
        faults[accountOf(seat, QUEUEING, waitedOn)] += (counts & 255) * ticks;
      }
      queuedBehind[waitedOn] = 0;
    }
  }

  private chargeDepot(seat: number, ticks: number): void {
    const { homes, exitBlocker, reason, seatOf, lane } = this.state;
    for (let exit = 4 * homes[seat]; exit < 4 * homes[seat] + 4; exit++) {
      const cost = turnedAwayFrom(this.state, EXITS[exit]) * ticks;
      if (cost === 0) continue;
      const blocker = exitBlocker[EXITS[exit]];
      const goesOn = isObstructed(reason[blocker]);
      const root = goesOn ? this.finder.rootOf(lane[blocker]) : EXITS[exit];
      this.faults[accountOf(seat, EXIT_BLOCKED, goesOn ? this.seatWaitedOn[root] : seatOf[blocker])] += cost;
      this.lossByLaneAndSeat[root * SEAT_COUNT + seat] += cost;
    }
  }
}
