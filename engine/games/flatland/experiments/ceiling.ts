import { trappedTrains } from "../analysis/knots.ts";
import { NONE } from "../rules/grid.ts";
import type { Script } from "../rules/simulation.ts";
import { Trains } from "../rules/state.ts";
import { drivesFrom, drivingTicksLeft, repairTick } from "../rules/timing.ts";
import { lowest, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

/** What one train can do with the railway to itself. Its breakdowns are the same under any orders. */
interface Allowance {
  deadline: number;
  /** By tick: the later ones, up to the deadline, in which it is not broken down, if it is on the grid and sound. */
  running: Int32Array;
  /** The same if it has yet to depart. It cannot break down until it does, so a later start may give it more. */
  waiting: Int32Array;
}

/** Tells which trains could still be on time, whatever is ordered from now on. */
export class Ceiling {
  /** The last tick at which any train can be on time. */
  readonly horizon: number;
  private readonly allowances: Allowance[];
  private readonly world: World;

  constructor(world: World, { config, stop }: Script) {
    this.world = world;
    const lastTick = Math.min(config.maxTicks, stop?.tick ?? Infinity);
    this.allowances = world.trains.map(({ scheduledArrival }, train) =>
      allowanceOf(world, train, Math.max(0, Math.min(scheduledArrival, lastTick))),
    );
    this.horizon = Math.max(...this.allowances.map(({ deadline }) => deadline));
  }

  /** Those on time already, and those not trapped for good that would be with the railway to themselves. */
  trains(trapped = this.trapped(Trains.onGrid)): TrainSet {
    const { sets } = this.world.state;
    let hopeful = sets[Trains.onTime];
    if (this.world.ended) return hopeful;
    for (let rest = (sets[Trains.waiting] | sets[Trains.onGrid]) & ~trapped; rest !== 0; rest &= rest - 1) {
      if (this.slack(lowest(rest)) >= 0) hopeful |= rest & -rest;
    }
    return hopeful;
  }

  /** Whether any more trains could be on time, whatever breaks down. */
  mayStillGain(): boolean {
    const { world } = this;
    const { sets } = world.state;
    const free = (sets[Trains.waiting] | sets[Trains.onGrid]) & ~this.trapped(Trains.refused);
    for (let rest = free; rest !== 0; rest &= rest - 1) {
      const train = lowest(rest);
      if (world.tick + drivingTicksLeft(world, train) <= this.allowances[train].deadline) return true;
    }
    return false;
  }

  /** Looking only among the trains just refused finds nearly all, and is quicker. */
  trapped(among: typeof Trains.onGrid | typeof Trains.refused): TrainSet {
    return trappedTrains(this.world, { trains: this.world.state.sets[among] });
  }

  /** The ticks that a train yet to arrive can lose and still be on time. Below zero, about how late it will be. */
  slack(train: number): number {
    const { world } = this;
    const { deadline, running, waiting } = this.allowances[train];
    const needed = drivingTicksLeft(world, train);
    if (needed === NONE) return -deadline - 1000;
    const from = repairTick(world, train);
    if (from > deadline) return deadline - from - needed;
    if (from > world.tick) return 1 + running[from] - needed;
    return (world.state.cell[train] === NONE ? waiting : running)[from] - needed;
  }
}

function allowanceOf(world: World, train: number, deadline: number): Allowance {
  const [running, waiting] = [new Int32Array(deadline + 1), new Int32Array(deadline + 1)];
  for (let tick = deadline; tick >= 1; tick--) {
    const resumes = drivesFrom(world, train, tick);
    running[tick - 1] = resumes <= deadline ? 1 + running[resumes] : 0;
    const departing = tick >= world.trains[train].earliestDeparture ? 1 + running[tick] : 0;
    waiting[tick - 1] = Math.max(departing, waiting[tick]);
  }
  return { deadline, running, waiting };
}
