import type { Cause, LedgerRow } from "../../../core/findings.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { CELL_COUNT, cellOf, NONE } from "../rules/grid.ts";
import { isStoppedByOrder, Reason, Status, Trains } from "../rules/state.ts";
import { has, lowest, only, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { CONDITION_LABELS } from "./conditions.ts";
import { waitsFor } from "./knots.ts";
import type { DeadlockWatch } from "./deadlocks.ts";

/** An unbroken run of ticks that one train lost to one cause. */
interface Spell {
  train: number;
  startTick: number;
  ticks: number;
}

/** What the analyser keeps for the explainer, besides incidents and ledger. */
export interface Details {
  /** By cell: the ticks that trains stood blocked there, and the first of them. */
  blockedAt: Int32Array;
  firstBlockedAt: Int32Array;
  /** The same by cell and then seat, with the ticks for which the seat held its own trains there. */
  stoodAt: Int32Array;
  firstStoodAt: Int32Array;
  /** By cause id: its longest spell. */
  longestSpells: Record<string, Spell>;
  /** By train: the first tick at which it left its shortest route, or 0. */
  firstDetourAt: Int32Array;
}

export const CAUSES: Cause[] = [
  { id: "notDue", label: "Not yet due", nature: "idle" },
  { id: "running", label: "Running", nature: "work" },
  { id: "detoured", label: "Detoured", nature: "loss" },
  { id: "held", label: CONDITION_LABELS.held, nature: "loss" },
  { id: "broken", label: CONDITION_LABELS.broken, nature: "idle" },
  { id: "behindTraffic", label: "Blocked by traffic", nature: "loss" },
  { id: "behindHeld", label: "Blocked by a held train", nature: "loss" },
  { id: "behindBreakdown", label: "Blocked by a breakdown", nature: "loss" },
  { id: "behindDeadlock", label: CONDITION_LABELS.trapped, nature: "loss" },
  { id: "deadlocked", label: CONDITION_LABELS.deadlocked, nature: "loss" },
];

const [
  NOT_DUE,
  RUNNING,
  DETOURED,
  HELD,
  BROKEN,
  BEHIND_TRAFFIC,
  BEHIND_HELD,
  BEHIND_BREAKDOWN,
  BEHIND_DEADLOCK,
  DEADLOCKED,
] = CAUSES.keys();

const isStanding = (cause: number): boolean => cause === HELD || cause >= BEHIND_TRAFFIC;

/** Gives every tick of every train one cause and, where it lies with another train, the seat that it waited on. */
export class Ledger {
  readonly blockedAt = new Int32Array(CELL_COUNT);
  readonly firstBlockedAt = new Int32Array(CELL_COUNT);
  /** By train, then cause. */
  private readonly ticks: Int32Array;
  /** By train, then cause, then seat. */
  private readonly waits: Int32Array;
  /** By train: moves that brought it no nearer, counting those that it must make up. */
  private readonly wastedMoves: Int32Array;
  private readonly firstDetourAt: Int32Array;
  private readonly stoodAt = new Int32Array(CELL_COUNT * SEAT_COUNT);
  private readonly firstStoodAt = new Int32Array(CELL_COUNT * SEAT_COUNT);
  /** By train: the cause of its last tick, and since when. */
  private readonly cause: Int32Array;
  private readonly causeSince: Int32Array;
  /** By train: its place in `stoodAt`, which holds for as long as its cause does. */
  private readonly standsAt: Int32Array;
  private readonly longest: Spell[] = CAUSES.map(() => ({ train: 0, startTick: 0, ticks: 0 }));
  private readonly world: World;
  private readonly deadlocks: DeadlockWatch;

  constructor(world: World, deadlocks: DeadlockWatch) {
    const trainCount = world.trains.length;
    this.world = world;
    this.deadlocks = deadlocks;
    this.ticks = new Int32Array(trainCount * CAUSES.length);
    this.waits = new Int32Array(trainCount * CAUSES.length * SEAT_COUNT);
    this.wastedMoves = new Int32Array(trainCount);
    this.firstDetourAt = new Int32Array(trainCount);
    this.cause = new Int32Array(trainCount);
    this.standsAt = new Int32Array(trainCount);
    this.causeSince = new Int32Array(trainCount).fill(1);
  }

  /** Enters the tick just played. */
  observe(): void {
    const { tick, state } = this.world;
    const { sets } = state;
    for (
      let rest = sets[Trains.waiting] | sets[Trains.onGrid] | sets[Trains.arrived];
      rest !== 0;
      rest &= rest - 1
    ) {
      const train = lowest(rest);
      const cause = this.charge(train);
      this.ticks[train * CAUSES.length + cause]++;
      if (cause !== this.cause[train]) {
        this.closeSpell(train, tick);
        this.cause[train] = cause;
        if (isStanding(cause)) this.noteStanding(train);
      }
    }
    for (let rest = sets[Trains.moved]; rest !== 0; rest &= rest - 1) this.measureMove(lowest(rest));
  }

  /** The id of the cause of a train's last tick. */
  causeOf(train: number): string {
    return CAUSES[this.cause[train]].id;
  }

  /** Follows blockers to a train that waits for nobody, or to a deadlock. */
  rootOf(train: number): number {
    const { world, deadlocks } = this;
    let root = train;
    while (!has(deadlocks.members, root)) {
      const next = waitsFor(world, deadlocks.knot, root);
      if (next === NONE) break;
      root = next;
    }
    return root;
  }

  /** As they stand. */
  rows(): LedgerRow[] {
    return this.world.trains.map((_, train) => this.row(train));
  }

  finish(): { rows: LedgerRow[]; details: Details } {
    const { blockedAt, firstBlockedAt, stoodAt, firstStoodAt, firstDetourAt } = this;
    const rows = this.rows();
    rows.forEach(({ total }, train) => this.closeSpell(train, total + 1));
    const longestSpells = Object.fromEntries(CAUSES.map(({ id }, cause) => [id, this.longest[cause]]));
    return {
      rows,
      details: { blockedAt, firstBlockedAt, stoodAt, firstStoodAt, firstDetourAt, longestSpells },
    };
  }

  /** A train in the knot would stand still anyway, so its holds and breakdowns go to the deadlock. */
  private charge(train: number): number {
    const { state } = this.world;
    const reason = state.reason[train];
    if (reason === Reason.notDue) return NOT_DUE;
    if (reason === Reason.crossing || reason === Reason.moved || reason === Reason.arrived) return RUNNING;
    const root = this.rootOf(train);
    if (has(this.deadlocks.members, root)) return this.chargeToDeadlock(train, root);
    if (root === train) return reason === Reason.broken ? BROKEN : HELD;
    if (state.reason[root] === Reason.broken) return this.waitOn(train, BEHIND_BREAKDOWN, root);
    return this.waitOn(train, isStoppedByOrder(state.reason[root]) ? BEHIND_HELD : BEHIND_TRAFFIC, root);
  }

  private chargeToDeadlock(train: number, member: number): number {
    const watched = this.deadlocks.holding(member);
    watched.incident.cost++;
    if (member === train) return this.waitOn(train, DEADLOCKED, this.deadlocks.waitsFor[train]);
    watched.victims |= only(train);
    return this.waitOn(train, BEHIND_DEADLOCK, member);
  }

  private waitOn(train: number, cause: number, other: number): number {
    const { world } = this;
    this.waits[(train * CAUSES.length + cause) * SEAT_COUNT + world.trains[other].seat]++;
    const cell = cellOf(world.positionOf(train));
    if (this.blockedAt[cell]++ === 0) this.firstBlockedAt[cell] = world.tick;
    return cause;
  }

  private noteStanding(train: number): void {
    const { world } = this;
    const at = cellOf(world.positionOf(train)) * SEAT_COUNT + world.trains[train].seat;
    this.standsAt[train] = at;
    this.firstStoodAt[at] ||= world.tick;
  }

  private measureMove(train: number): void {
    const { state, trains, tick } = this.world;
    const { distance } = trains[train].goal;
    const wasted = 1 + distance[state.wanted[train]] - distance[state.cameFrom[train]];
    if (wasted === 0) return;
    this.wastedMoves[train] += wasted;
    this.firstDetourAt[train] ||= tick;
  }

  private closeSpell(train: number, endTick: number): void {
    const startTick = this.causeSince[train];
    const cause = this.cause[train];
    if (isStanding(cause)) this.stoodAt[this.standsAt[train]] += endTick - startTick;
    if (endTick - startTick > this.longest[cause].ticks) {
      this.longest[cause] = { train, startTick, ticks: endTick - startTick };
    }
    this.causeSince[train] = endTick;
  }

  private row(train: number): LedgerRow {
    const { state, trains, tick } = this.world;
    const { seat, ticksPerCell } = trains[train];
    const total = state.status[train] === Status.arrived ? state.movedAt[train] : tick;
    const first = train * CAUSES.length;
    const { ticks, waits } = this;

    const id = trainId(train);
    const row: LedgerRow = { id, ref: id, seat, total, causes: {}, faults: {} };
    for (let cause = 0; cause < CAUSES.length; cause++) {
      row.causes[CAUSES[cause].id] = ticks[first + cause];
      if (cause < BEHIND_TRAFFIC) continue;
      const at = (first + cause) * SEAT_COUNT;
      row.faults[CAUSES[cause].id] = [waits[at], waits[at + 1], waits[at + 2], waits[at + 3]];
    }
    const detoured = Math.min(ticks[first + RUNNING], this.wastedMoves[train] * ticksPerCell);
    row.causes[CAUSES[RUNNING].id] -= detoured;
    row.causes[CAUSES[DETOURED].id] += detoured;
    return row;
  }
}
