import { maxBy } from "es-toolkit";
import { prose, type Prose } from "../../../../text/prose.ts";
import { DeadlockWatch } from "../../analysis/deadlocks.ts";
import { deadlockCell, isDeadlock, type Deadlock } from "../../analysis/incidents.ts";
import { tickOfTurn } from "../../episode.ts";
import { dispatcherLink, trainLink, whereabouts, within } from "../../words.ts";
import { cellOf } from "../../rules/grid.ts";
import { Verb } from "../../rules/orders.ts";
import { FlatlandSimulation } from "../../rules/simulation.ts";
import { has, only, sizeOf, trainId, trainIndex, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import type { OrderEdit } from "../changes.ts";
import type { Loss } from "./losses.ts";
import { withChanges } from "../scripts.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

export const CAUSE_LABELS = {
  deadlock: "A deadlock could have been prevented",
  "free-exit": "A free exit from a deadlock was not taken",
  "needless-stop": "A train was held or parked when another order was better",
  "needless-detour": "A detour was ordered when another order was better",
  "needless-orders": "Several trains were stopped or diverted when running was better",
  "missed-hold": "A train ran on when holding it was better",
  "missed-siding": "A train ran on when a siding order was better",
  "missed-route": "A train ran on when another route was better",
  traffic: "Several orders had to change together",
};

/** Something in the episode that a witness is seen to undo. */
export interface Undone {
  kind: keyof typeof CAUSE_LABELS;
  title: Prose;
  cell: number;
  tick: number;
  train: number;
  deadlock?: Deadlock;
}

const DONE_BY_VERB = ["run", "held", "sent aside", "rerouted"];

export const trainsIn = (ids: string[]): TrainSet => ids.reduce((set, id) => set | only(trainIndex(id)), 0);

/** Tells why a train missed its time, from a witness with which it does not. */
export class Causes {
  /** Those that caught a train which then missed its time. */
  readonly deadlocks: Deadlock[];
  private readonly replay: FlatlandReplay;
  private readonly sandbox: Sandbox;
  private readonly losses: Loss[];
  private readonly caught = new Map<Deadlock, TrainSet>();
  private readonly undone = new Map<Witness, Undone[]>();

  constructor(replay: FlatlandReplay, sandbox: Sandbox, losses: Loss[]) {
    this.replay = replay;
    this.sandbox = sandbox;
    this.losses = losses;
    const all = replay.incidents.filter(isDeadlock);
    for (const { train, deadlocks } of losses) {
      for (const index of deadlocks) this.caught.set(all[index], this.caughtIn(all[index]) | only(train));
    }
    this.deadlocks = all.filter((deadlock) => this.caught.has(deadlock));
  }

  /** Its members and victims that missed their time. It did not cost those that were too late before they met it. */
  caughtIn(deadlock: Deadlock): TrainSet {
    return this.caught.get(deadlock) ?? 0;
  }

  /** For some of the trains that a witness saves: a deadlock that caught them, or else an order that it replaces. */
  of(witness: Witness, trains: TrainSet): Undone {
    const caught = ({ deadlock }: Undone) => sizeOf(this.caughtIn(deadlock!) & trains);
    const deadlock = maxBy(this.deadlocksUndoneBy(witness).filter(caught), caught);
    if (deadlock) return deadlock;
    const { changes } = witness;
    const [first] = changes;
    if (changes.every(({ train, order }) => train === first.train && order === first.order))
      return this.orderReplacedBy(first);
    const release = changes.find(
      ({ turn, train, order }) =>
        only(train) & trains &&
        order.verb === Verb.run &&
        this.sandbox.givenAt(turn, train).verb !== Verb.run,
    );
    return release ? this.orderReplacedBy(release) : this.lossOf(trains);
  }

  /** A train whose time ran out in or behind a deadlock was lost to it, even if its witness only keeps it clear. */
  ofMiss(witness: Witness, { train, tick }: Loss): Undone {
    const cause = this.of(witness, only(train));
    if (cause.deadlock || (cause.kind === "needless-stop" && cause.train === train)) return cause;
    const standing = this.deadlocks.find(
      (deadlock) => has(this.caughtIn(deadlock), train) && tick < (deadlock.endTick ?? Infinity),
    );
    return standing ? this.ofDeadlock(standing) : cause;
  }

  private ofDeadlock(deadlock: Deadlock): Undone {
    const cell = deadlockCell(deadlock);
    const title = prose`Deadlock ${within(this.sandbox.simulation.network, cell)}`;
    return {
      kind: "deadlock",
      title,
      cell,
      tick: deadlock.startTick,
      train: trainIndex(deadlock.focus),
      deadlock,
    };
  }

  deadlocksUndoneBy(witness: Witness): Undone[] {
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

  private undoing(deadlock: Deadlock, remaining: Deadlock[], { train, turn }: OrderEdit): Undone | null {
    const { startTick, endTick, units } = deadlock;
    const cell = deadlockCell(deadlock);
    const where = within(this.sandbox.simulation.network, cell);
    // One that is only put off, or that forms without one of its trains, has not been prevented.
    const alike = remaining.filter((other) => sizeOf(trainsIn(other.units) & trainsIn(units)) >= 2);
    if (alike.length === 0) return this.ofDeadlock(deadlock);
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
    const simulation = new FlatlandSimulation(withChanges(this.sandbox.script, changes));
    simulation.doomed = this.sandbox.simulation.doomed;
    const watch = new DeadlockWatch(simulation);
    while (!simulation.ended) {
      simulation.advance();
      watch.observe();
    }
    return watch.finish();
  }

  /** The cause of a witness that only lets trains run. */
  ofPlainRunning(witness: Witness): Undone {
    const seats = this.sandbox.seatsOf(witness);
    const whose = seats.length === 1 ? prose`${dispatcherLink(seats[0])}'s trains` : ["Trains"];
    const title = prose`${whose} were not left to run`;
    return { ...this.orderReplacedBy(witness.changes[0]), kind: "needless-orders", title };
  }

  private orderReplacedBy({ turn, train, order }: OrderEdit): Undone {
    const given = this.sandbox.givenAt(turn, train);
    const simulation = this.sandbox.at(Math.min(turn, this.sandbox.turnCount));
    const cell = cellOf(simulation.positionOf(train));
    const missed = (["traffic", "missed-hold", "missed-siding", "missed-route"] as const)[order.verb];
    const kind = ([missed, "needless-stop", "needless-stop", "needless-detour"] as const)[given.verb];
    const done = given.verb === Verb.run ? `not ${DONE_BY_VERB[order.verb]}` : DONE_BY_VERB[given.verb];
    const title = prose`${trainLink(train)} was ${done} ${this.near(cell)}`;
    return { kind, title, cell, tick: simulation.tick, train };
  }

  private lossOf(trains: TrainSet): Undone {
    const { train, cell, tick } = this.losses.find((loss) => only(loss.train) & trains)!;
    return {
      kind: "traffic",
      title: prose`${trainLink(train)} ran out of time ${this.near(cell)}`,
      cell,
      tick,
      train,
    };
  }

  private near(cell: number): Prose {
    const { network } = this.sandbox.simulation;
    return network.labels.has(cell) ? whereabouts(network, cell) : within(network, cell);
  }
}
