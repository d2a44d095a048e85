import { pointOf } from "../rules/grid.ts";
import { Trains } from "../rules/state.ts";
import { has, lowest, trainId, trainIds, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { Deadlock } from "./incidents.ts";
import { cycleOrder, Knot, knotMayHaveChanged, trappedTrains } from "./knots.ts";

/** A deadlock as it is being watched. */
interface Watched {
  incident: Deadlock;
  members: TrainSet;
  victims: TrainSet;
}

/** Turns the knot's cycles into incidents. An order that gives a member a way out ends nothing until it moves. */
export class DeadlockWatch {
  readonly knot: Knot;
  /** The members of every deadlock that stands now. */
  members: TrainSet = 0;
  /** By member: whom it waits for, or last did if an order has since turned it away. */
  readonly waitsFor: Int32Array;
  private standing: Watched[] = [];
  private readonly all: Watched[] = [];
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
    this.knot = new Knot(world);
    this.waitsFor = new Int32Array(world.trains.length);
  }

  observe(): void {
    const { world } = this;
    if (knotMayHaveChanged(world)) {
      if ((this.members & world.state.sets[Trains.moved]) !== 0) this.release();
      for (const cycle of this.knot.update().cycles) this.admit(cycle);
      for (let rest = this.knot.trains; rest !== 0; rest &= rest - 1)
        this.waitsFor[lowest(rest)] = this.knot.waitsFor[lowest(rest)];
      if (this.standing.some(({ incident }) => !incident.permanent)) this.checkPermanence();
    }
    for (const watched of this.standing) this.noteFlag(watched);
  }

  /** The deadlock that a member belongs to. */
  holding(member: number): Watched {
    let index = 0;
    while (!has(this.standing[index].members, member)) index++;
    return this.standing[index];
  }

  finish(): Deadlock[] {
    return this.all.map(({ incident, members, victims }) => ({
      ...incident,
      victims: trainIds(victims & ~members),
    }));
  }

  private release(): void {
    const moved = this.world.state.sets[Trains.moved];
    for (const { incident, members } of this.standing) {
      if ((members & moved) === 0) continue;
      incident.endTick = this.world.tick;
      incident.freedBy = trainId(lowest(members & moved));
      const flag = incident.flagged.at(-1);
      if (flag) flag.endTick ??= this.world.tick;
    }
    this.standing = this.standing.filter(({ incident }) => incident.endTick === null);
    this.members = this.standing.reduce((set, { members }) => set | members, 0);
  }

  /**
   * The interlock names the lowest-numbered train on a section, so one that joins the queue can
   * lengthen a cycle. That is the same deadlock with another member.
   */
  private admit(cycle: TrainSet): void {
    if (this.standing.some(({ members }) => (cycle & ~members) === 0)) return;
    const watched = this.standing.find(({ members }) => (members & ~cycle) === 0) ?? this.open(cycle);
    const { incident } = watched;
    const { state, tick } = this.world;
    const { waitsFor } = this.knot;
    watched.members = cycle;
    this.members |= cycle;
    incident.units = trainIds(cycle);
    incident.members = cycleOrder(lowest(cycle), waitsFor).map((train) => {
      const earlier = incident.members.find(({ unit }) => unit === trainId(train));
      const wait = { tick, unit: trainId(waitsFor[train]) };
      const waits = earlier?.waits ?? [];
      return {
        unit: trainId(train),
        waitsFor: wait.unit,
        waits: earlier?.waitsFor === wait.unit ? waits : [...waits, wait],
        cell: pointOf(state.cell[train]),
        committedTick: state.enteredAt[train],
        joinedTick: earlier?.joinedTick ?? tick,
      };
    });
    incident.permanent = false;
  }

  private open(cycle: TrainSet): Watched {
    const incident: Deadlock = {
      kind: "deadlock",
      startTick: this.world.tick,
      endTick: null,
      units: [],
      focus: trainId(lowest(cycle)),
      members: [],
      victims: [],
      permanent: false,
      permanentTick: null,
      freedBy: null,
      flagged: [],
      cost: 0,
    };
    const watched = { incident, members: cycle, victims: 0 };
    this.standing.push(watched);
    this.all.push(watched);
    return watched;
  }

  private checkPermanence(): void {
    const trapped = trappedTrains(this.world, this.knot);
    for (const { incident, members } of this.standing) {
      incident.permanent = (members & ~trapped) === 0;
      incident.permanentTick = incident.permanent ? (incident.permanentTick ?? this.world.tick) : null;
    }
  }

  private noteFlag({ incident: { flagged }, members }: Watched): void {
    const { tick, state } = this.world;
    const flag = state.sets[Trains.deadlock];
    const named = flag !== 0 && (flag & ~members) === 0;
    const raised = flagged.length > 0 && flagged[flagged.length - 1].endTick === null;
    if (named && !raised) flagged.push({ startTick: tick, endTick: null });
    if (raised && !named) flagged[flagged.length - 1].endTick = tick;
  }
}
