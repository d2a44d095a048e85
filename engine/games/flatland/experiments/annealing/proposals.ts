import { memoizeWeakly } from "../../../../core/memoize.ts";
import { NONE } from "../../rules/grid.ts";
import { commandedOrder, PLAIN_RUN, VALID_ORDERS, Verb } from "../../rules/orders.ts";
import type { SetupStream } from "../../rules/random.ts";
import { routeFrom } from "../../rules/routing.ts";
import { Status } from "../../rules/state.ts";
import { has, membersOf, type TrainSet } from "../../rules/trains.ts";
import type { EditedRun, OrderTable } from "./edited-run.ts";
import type { Sandbox } from "../sandbox.ts";

/** How often each is chosen, of all proposals and of the ways to divert one train. Tuned, but none is critical. */
const AIMS = deck({ divertBeforeMeeting: 12, hurry: 3, undo: 2, wander: 3 });
const DIVERSIONS = deck({ hold: 4, leaveLater: 3, giveUp: 1, run: 3, siding: 3, detour: 6, anything: 3 });

const LONGEST_DETOUR_CELLS = 24;
const FARTHEST_SIDING_TICKS = 32;
const LOOK_BACK_TICKS = 96;

function deck<Name extends string>(counts: Record<Name, number>): Name[] {
  return (Object.keys(counts) as Name[]).flatMap((name) => new Array<Name>(counts[name]).fill(name));
}

/** An order that takes a train somewhere on, or near, its way. */
interface Detour {
  order: number;
  parks: boolean;
  /** To the place named, and what that adds to the journey. */
  ticks: number;
  extraTicks: number;
}

/** By position and train. A review makes dozens of searches of one episode. */
const knownDetours = memoizeWeakly<Sandbox, Map<number, Detour[]>>(() => new Map());

/** Suggests changes to a run's orders, mostly to trains that meet, shortly before they do. */
export class Proposals {
  private readonly sandbox: Sandbox;
  private readonly random: SetupStream;
  /** The valid orders' numbers in the order book. */
  private readonly orders: number[];
  private readonly hold: number;
  private readonly detours: Map<number, Detour[]>;
  private run!: EditedRun;
  private table!: OrderTable;

  constructor(sandbox: Sandbox, random: SetupStream) {
    this.sandbox = sandbox;
    this.random = random;
    this.detours = knownDetours(sandbox);
    const { book } = sandbox.simulation;
    this.orders = VALID_ORDERS.map((order) => commandedOrder(book.command(0, order)));
    this.hold = this.orders.find((order) => book.orders[order].verb === Verb.hold)!;
  }

  /** Drafts the run's next table, usually with a change to one of the `movable` trains that may help a `late` one. */
  draft(run: EditedRun, movable: TrainSet, late: TrainSet): void {
    this.run = run;
    this.table = run.draft();
    const aim = this.oneOf(AIMS);
    if (aim === "divertBeforeMeeting") this.divertBeforeMeeting(movable, late);
    else if (aim === "hurry") this.hurry(this.oneOf(membersOf(late & movable || movable)));
    else if (aim === "undo") this.undo();
    else this.divert(this.oneOf(membersOf(movable)), this.anyTurn());
  }

  private divertBeforeMeeting(movable: TrainSet, late: TrainSet): void {
    const { random, run } = this;
    const { trains, config } = this.sandbox.simulation;
    if (run.refusals.length === 0) return;
    let { train, blocker, tick } = this.oneOf(run.refusals);
    for (let draws = 0; draws < 3 && !(has(late, train) && tick < trains[train].scheduledArrival); draws++) {
      ({ train, blocker, tick } = this.oneOf(run.refusals));
    }
    const parties = [train, blocker].filter((party) => has(movable, party));
    const earlier = tick - random.below(1 + random.below(LOOK_BACK_TICKS));
    if (parties.length > 0) this.divert(this.oneOf(parties), Math.ceil(earlier / config.turnTicks));
  }

  /** Lets a train run for a while, or for good. */
  private hurry(train: number): void {
    const from = this.chance(50) ? this.run.firstTurn : this.anyTurn();
    this.order(train, PLAIN_RUN, from, this.chance(50) ? Infinity : this.upTo(64));
    if (this.chance(40)) this.divert(train, this.anyTurn());
  }

  private undo(): void {
    const { table } = this;
    const changed = [];
    for (let entry = 0; entry < table.length; entry++) if (table[entry] !== NONE) changed.push(entry);
    if (changed.length > 0) table[this.oneOf(changed)] = NONE;
  }

  private divert(train: number, wantedTurn: number): void {
    const { run, hold } = this;
    const { state, trains, config } = this.sandbox.simulation;
    const dueTurn = Math.max(run.firstTurn, Math.ceil(trains[train].earliestDeparture / config.turnTicks));
    const turn = Math.max(wantedTurn, dueTurn);
    if (turn > run.lastTurn) return;
    run.rewind(turn);
    if (state.status[train] === Status.arrived) return;

    const diversion = this.oneOf(DIVERSIONS);
    if (diversion === "hold") this.order(train, hold, turn, this.upTo(24));
    else if (diversion === "run") this.order(train, PLAIN_RUN, turn, this.upTo(48));
    else if (diversion === "anything") this.order(train, this.oneOf(this.orders), turn, this.upTo(32));
    else if (diversion === "giveUp")
      this.order(train, hold, dueTurn, this.chance(50) ? Infinity : this.upTo(128));
    else if (diversion === "leaveLater") {
      if (this.chance(50)) this.order(train, PLAIN_RUN, dueTurn, Infinity);
      this.order(train, hold, dueTurn, this.upTo(48));
    } else this.orderDetour(train, turn, diversion === "siding");
  }

  private orderDetour(train: number, turn: number, toSiding: boolean): void {
    const { simulation, ceiling } = this.sandbox;
    const spare = this.chance(70) ? ceiling.slack(train) : Infinity;
    const detours = this.detoursFrom(train, simulation.positionOf(train)).filter(
      ({ parks, extraTicks }) => parks === toSiding && extraTicks <= spare,
    );
    if (detours.length === 0) return;
    const { order, ticks } = this.oneOf(detours);
    this.order(train, order, turn, ticks + this.upTo(toSiding ? 16 : 4));
  }

  /** Gives a train one order for as many turns as cover some ticks. */
  private order(train: number, order: number, fromTurn: number, ticks: number): void {
    const { sandbox, table } = this;
    const { trains, config } = sandbox.simulation;
    const end = Math.min(fromTurn + Math.ceil(ticks / config.turnTicks), sandbox.lastTellingTurn + 1);
    for (let turn = fromTurn; turn < end; turn++) {
      table[turn * trains.length + train] = order === sandbox.scriptedAt(turn)[train] ? NONE : order;
    }
    // Where the recording has no next order, this one would stand for ever.
    const next = end * trains.length + train;
    if (sandbox.scriptedAt(end)[train] === NONE && table[next] === NONE) table[next] = PLAIN_RUN;
  }

  /** The near sidings, and one order for each distinct short way round. */
  private detoursFrom(train: number, position: number): Detour[] {
    const { trains, book } = this.sandbox.simulation;
    const key = position * trains.length + train;
    if (this.detours.has(key)) return this.detours.get(key)!;
    const { goal: target, ticksPerCell } = trains[train];
    const cellsTo = (order: number) => book.orders[order].goal.distance[position];
    const ways = new Set([routeFrom(position, target).join()]);
    const reachable = this.orders.filter((order) => cellsTo(order) !== NONE);
    const detours = reachable
      .sort((a, b) => cellsTo(a) - cellsTo(b))
      .flatMap((order) => {
        const { verb, goal } = book.orders[order];
        const there = routeFrom(position, goal);
        const way = [...there, ...routeFrom(there.at(-1) ?? position, target)];
        const extraCells = way.length - target.distance[position];
        if (extraCells > LONGEST_DETOUR_CELLS || there.some((step) => target.distance[step] === 0)) return [];
        const [parks, ticks] = [verb === Verb.siding, there.length * ticksPerCell];
        const useful = parks ? ticks < FARTHEST_SIDING_TICKS : ways.size < ways.add(way.join()).size;
        return useful ? { order, parks, ticks, extraTicks: extraCells * ticksPerCell } : [];
      });
    this.detours.set(key, detours);
    return detours;
  }

  private anyTurn(): number {
    const { firstTurn, lastTurn } = this.run;
    return firstTurn + this.random.below(lastTurn - firstTurn + 1);
  }

  private upTo(most: number): number {
    return 1 + this.random.below(most);
  }

  private chance(percent: number): boolean {
    return this.random.below(100) < percent;
  }

  private oneOf<Item>(items: Item[]): Item {
    return items[this.random.below(items.length)];
  }
}
