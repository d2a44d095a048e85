import { networkNameOf, type Config } from "./config.ts";
import { cellOf, headingOf, NONE, positionOf } from "./grid.ts";
import { networkNamed, type Network } from "./network.ts";
import { OrderBook, Verb, type BookedOrder } from "./orders.ts";
import { Breakdowns, highHalf, lowHalf } from "./random.ts";
import type { Goal } from "./routing.ts";
import { drawTrains, type Train } from "./setup.ts";
import { Count, createState, Status, Trains, type State } from "./state.ts";
import { has, lowest, only, type TrainSet } from "./trains.ts";

const FIRST_HASH = 0x000c0ffee1234567n;

/** One episode's set-up and state, with the questions that rules and analysis both ask of them. */
export class World {
  readonly config: Config;
  readonly network: Network;
  readonly trains: Train[];
  readonly book: OrderBook;
  /** An experiment may put others in their place. */
  breakdowns: Breakdowns;
  readonly state: State;
  /** By tick: the trains whose roll is a breakdown. A search fills it in once, to spare its runs the rolls. */
  doomed: Int32Array | null = null;

  constructor(config: Config) {
    this.config = config;
    this.network = networkNamed(networkNameOf(config));
    this.trains = drawTrains(config, this.network);
    this.book = new OrderBook(this.network);
    this.breakdowns = new Breakdowns(config);

    const state = (this.state = createState(this.trains.length));
    for (const view of [state.occupant, state.cell, state.blocker, state.wanted, state.cameFrom])
      view.fill(NONE);
    state.heading.set(this.trains.map(({ start }) => headingOf(start)));
    state.sets[Trains.waiting] = this.everyTrain;
    state.counts[Count.endRule] = NONE;
    state.hash.set([highHalf(FIRST_HASH ^ config.seed), lowHalf(FIRST_HASH ^ config.seed)]);
  }

  get tick(): number {
    return this.state.counts[Count.tick];
  }

  get ended(): boolean {
    return this.state.counts[Count.endRule] !== NONE;
  }

  /** The turn whose orders are given at this tick, or 0 between turns. */
  get turnDue(): number {
    const { turnTicks } = this.config;
    return this.tick % turnTicks === 0 ? ((this.tick / turnTicks) | 0) + 1 : 0;
  }

  get everyTrain(): TrainSet {
    return only(this.trains.length) - 1;
  }

  trainsOf(seat: number): TrainSet {
    const { trainsPerSeat } = this.config;
    return (only(trainsPerSeat) - 1) << (seat * trainsPerSeat);
  }

  orderOf(train: number): BookedOrder {
    return this.book.orders[this.state.order[train]];
  }

  /** Off the grid, a train's routes run from its start. */
  positionOf(train: number): number {
    const cell = this.state.cell[train];
    return cell === NONE ? this.trains[train].start : positionOf(cell, this.state.heading[train]);
  }

  /** How late it arrived, or is already. */
  ticksLate(train: number): number {
    const arrived = this.state.status[train] === Status.arrived;
    return Math.max(
      0,
      (arrived ? this.state.movedAt[train] : this.tick) - this.trains[train].scheduledArrival,
    );
  }

  /** Where its order is taking it now. */
  goalOf(train: number): Goal {
    const { verb, goal } = this.orderOf(train);
    const bound =
      verb === Verb.run || (verb === Verb.route && !has(this.state.sets[Trains.viaPending], train));
    return bound ? this.trains[train].goal : goal;
  }

  /** The trains that shut the interlock against a move: those inside the edge it enters, facing it. */
  opposing(from: number, to: number): TrainSet {
    const { flowAt } = this.network;
    const flow = flowAt[to];
    return flow === NONE || flow >> 1 === flowAt[from] >> 1 ? 0 : this.state.flows[flow ^ 1];
  }

  /** Whom a move waits for, of the trains `among`: the interlock is asked first, and then the cell. */
  blockerOf(from: number, to: number, among: TrainSet): number {
    const opposing = this.opposing(from, to) & among;
    if (opposing !== 0) return lowest(opposing);
    const occupant = this.state.occupant[cellOf(to)];
    return occupant !== NONE && has(among, occupant) ? occupant : NONE;
  }
}
