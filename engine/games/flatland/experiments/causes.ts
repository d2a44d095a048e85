import { maxBy } from "es-toolkit";
import { prose, type Prose } from "../../../text/prose.ts";
import { DeadlockWatch } from "../analysis/deadlocks.ts";
import { isDeadlock, type Deadlock } from "../analysis/incidents.ts";
import { tickOfTurn } from "../episode.ts";
import { deadlockCell } from "../explain/incidents.ts";
import { orderWords, trainLink, whereabouts, within } from "../explain/words.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import { Verb, type Order } from "../rules/orders.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { only, sizeOf, trainId, trainIndex, type TrainSet } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import type { OrderEdit } from "./changes.ts";
import type { Loss } from "./losses.ts";
import { withChanges } from "./scripts.ts";
import type { Variations, Witness } from "./variations.ts";

export const CAUSE_LABELS = {
  deadlock: "A deadlock could have been prevented",
  "free-exit": "A free exit from a deadlock was not taken",
  "needless-stop": "A train was held or parked when another order was better",
  "needless-detour": "A detour was ordered when another order was better",
  "missed-hold": "A train ran on when holding it was better",
  "missed-siding": "A train ran on when a siding order was better",
  "missed-route": "A train ran on when another route was better",
  traffic: "Several orders had to change together",
};

/** Something in the episode that a witness is seen to undo. */
export interface Cause {
  kind: keyof typeof CAUSE_LABELS;
  title: Prose;
  cell: number;
  tick: number;
  train: number;
  deadlock?: Deadlock;
}

const setOf = (ids: string[]): TrainSet => ids.reduce((set, id) => set | only(trainIndex(id)), 0);

/** Tells why a train missed its time, from a witness with which it does not. */
export class Causes {
  /** Those that caught a train which then missed its time. */
  readonly deadlocks: Deadlock[];
  private readonly replay: FlatlandReplay;
  private readonly variations: Variations;
  private readonly losses: Loss[];
  private readonly undone = new Map<Witness, Cause[]>();

  constructor(replay: FlatlandReplay, variations: Variations, losses: Loss[]) {
    this.replay = replay;
    this.variations = variations;
    this.losses = losses;
    this.deadlocks = replay.incidents.filter(isDeadlock).filter((deadlock) => this.caughtIn(deadlock) !== 0);
  }

  /** A deadlock's members and victims that missed their time, and were not yet due when it closed. */
  caughtIn({ units, victims, startTick }: Deadlock): TrainSet {
    const { simulation, unchanged } = this.variations;
    const inTime = (id: string) => startTick <= simulation.trains[trainIndex(id)].scheduledArrival;
    return setOf([...units, ...victims].filter(inTime)) & ~unchanged.onTime;
  }

  /** For some of the trains that a witness saves: a deadlock that caught them, or else an order that it replaces. */
  of(witness: Witness, trains: TrainSet): Cause {
    const caught = ({ deadlock }: Cause) => sizeOf(this.caughtIn(deadlock!) & trains);
    const deadlock = maxBy(this.deadlocksUndoneBy(witness).filter(caught), caught);
    if (deadlock) return deadlock;
    const { changes } = witness;
    const [first] = changes;
    if (changes.every(({ train, order }) => train === first.train && order === first.order))
      return this.orderReplacedBy(first);
    const release = changes.find(
      (change) =>
        only(change.train) & trains && change.order.verb === Verb.run && this.given(change).verb !== Verb.run,
    );
    return release ? this.orderReplacedBy(release) : this.lossOf(trains);
  }

  deadlocksUndoneBy(witness: Witness): Cause[] {
    if (!this.undone.has(witness)) {
      const suspects = this.deadlocks.filter((deadlock) => (this.caughtIn(deadlock) & witness.onTime) !== 0);
      const remaining = suspects.length > 0 ? this.deadlocksWith(witness) : [];
      this.undone.set(
        witness,
        suspects.flatMap((deadlock) => this.undoing(deadlock, remaining, witness.changes[0]) ?? []),
      );
    }
    return this.undone.get(witness)!;
  }

  private undoing(deadlock: Deadlock, remaining: Deadlock[], { train, turn }: OrderEdit): Cause | null {
    const { startTick, endTick, units, focus } = deadlock;
    const cell = deadlockCell(deadlock);
    const where = within(this.variations.simulation.network, cell);
    // One that is only put off, or that forms without one of its trains, has not been prevented.
    const alike = remaining.filter((other) => sizeOf(setOf(other.units) & setOf(units)) >= 2);
    if (alike.length === 0) {
      const title = prose`Deadlock ${where}`;
      return { kind: "deadlock", title, cell, tick: startTick, train: trainIndex(focus), deadlock };
    }
    const tick = tickOfTurn(this.replay.episode, turn);
    const same = alike.find((other) => other.startTick === startTick);
    const opensSooner = same?.freedBy === trainId(train) && same.endTick! < (endTick ?? Infinity);
    if (!opensSooner || tick < startTick) return null;
    return {
      kind: "free-exit",
      title: prose`Free exit for ${trainLink(train)} ${where}`,
      cell,
      tick,
      train,
      deadlock,
    };
  }

  private deadlocksWith({ changes }: Witness): Deadlock[] {
    const simulation = new FlatlandSimulation(withChanges(this.variations.script, changes));
    simulation.doomed = this.variations.simulation.doomed;
    const watch = new DeadlockWatch(simulation);
    while (!simulation.ended) {
      simulation.advance();
      watch.observe();
    }
    return watch.finish();
  }

  /** The order that the episode gave in a change's place. A change past its end replaces the last. */
  private given({ turn, train }: OrderEdit): Order {
    const simulation = this.variations.at(Math.min(turn, this.variations.turnCount));
    const scripted = this.variations.scriptedAt(turn)[train];
    return scripted === NONE ? simulation.orderOf(train) : simulation.book.orders[scripted];
  }

  private orderReplacedBy(change: OrderEdit): Cause {
    const { train, order } = change;
    const given = this.given(change);
    const { simulation } = this.variations;
    const cell = cellOf(simulation.positionOf(train));
    const missed = (["traffic", "missed-hold", "missed-siding", "missed-route"] as const)[order.verb];
    const kind = ([missed, "needless-stop", "needless-stop", "needless-detour"] as const)[given.verb];
    const title = prose`${trainLink(train)} told to ${orderWords(simulation.network, given)} ${this.near(cell)}`;
    return { kind, title, cell, tick: simulation.tick, train };
  }

  private lossOf(trains: TrainSet): Cause {
    const { train, cell, tick } = this.losses.find((loss) => only(loss.train) & trains)!;
    return {
      kind: "traffic",
      title: prose`${trainLink(train)} runs out of time ${this.near(cell)}`,
      cell,
      tick,
      train,
    };
  }

  private near(cell: number): Prose {
    const { network } = this.variations.simulation;
    return network.labels.has(cell) ? whereabouts(network, cell) : within(network, cell);
  }
}
