/** What a tactic may know: a seat's view, read against the briefing's map. Nothing here sees the world. */
import { isEqual } from "es-toolkit";
import type { Tactic } from "../../../core/tactics.ts";
import type { SeatView } from "../format/directive.ts";
import { cellAt, cellOf, HEADING_LETTERS, NONE, positionOf } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { RUN, Verb, VERB_NAMES, type Order } from "../rules/orders.ts";
import { trainIndex } from "../rules/trains.ts";
import { namesAlong } from "../seat-view.ts";
import { waysFrom, type Way } from "./ways.ts";

/** An order, with the way that it takes. A train that is to stop, or is off the grid, is sent along none. */
export type Choice = Way | { order: Order; steps?: undefined };

export interface RailTactic extends Tactic {
  /** Gives nothing to leave the choice as it is. */
  amend(train: OwnTrain, choice: Choice): Choice | undefined;
}

type Seen = Pick<SeatView["block_occupancy"][number], "heading"> & { cell: number[] };

const positionIn = ({ cell: [x, y], heading }: Seen): number =>
  positionOf(cellAt(x, y), (HEADING_LETTERS as readonly string[]).indexOf(heading));

/** Every train on the grid. */
class Traffic {
  readonly trains;
  private readonly network: Network;
  private readonly byCell;
  private readonly flows;

  constructor({ block_occupancy }: SeatView, network: Network) {
    this.network = network;
    this.trains = block_occupancy.map((seen) => ({
      id: seen.id,
      position: positionIn(seen),
      ticksPerCell: seen.ticks_per_cell,
      stalled: seen.stalled ?? 0,
    }));
    this.byCell = new Map(this.trains.map((train) => [cellOf(train.position), train]));
    this.flows = new Set(this.trains.map(({ position }) => network.flowAt[position]));
  }

  at(step: number) {
    return this.byCell.get(cellOf(step));
  }

  /** Whether the step's section holds a train that faces it. */
  opposes(step: number): boolean {
    const flow = this.network.flowAt[step];
    return flow !== NONE && this.flows.has(flow ^ 1);
  }
}

/** One of the seat's trains. */
export class OwnTrain {
  readonly view: SeatView;
  readonly seen: SeatView["your_trains"][number];
  readonly network: Network;
  readonly traffic: Traffic;
  readonly index: number;
  readonly position: number;
  /** Shortest first. Off the grid there are none, since a view does not say where a train will start. */
  readonly ways: Way[] = [];
  readonly stalled: number = 0;
  private readonly waysVia: Map<string, Way> | undefined;

  constructor(view: SeatView, seen: OwnTrain["seen"], network: Network, traffic: Traffic) {
    this.view = view;
    this.seen = seen;
    this.network = network;
    this.traffic = traffic;
    this.index = trainIndex(seen.id);
    this.position = seen.cell ? positionIn({ cell: seen.cell, heading: seen.heading }) : NONE;
    if (this.position === NONE) return;
    ({ all: this.ways, via: this.waysVia } = waysFrom(network, this.position, seen.target));
    this.stalled = traffic.at(this.position)!.stalled;
  }

  /** What `run` would make it do. */
  get running(): Choice {
    return this.choiceOf(RUN);
  }

  /** The way of a choice, or else the direct one. */
  wayOf(choice: Choice): Way | undefined {
    return choice.steps ? choice : this.ways[0];
  }

  /** The ticks that it would have in hand at its target, if nothing held it up. */
  spareOn({ steps }: Way): number {
    return this.seen.scheduled_arrival - this.view.tick - this.seen.ticks_per_cell * steps.length;
  }

  /** Whether it would be late on a choice's way, and not on the direct one. */
  isMadeLateBy(choice: Choice): boolean {
    const way = this.wayOf(choice);
    return way !== undefined && this.spareOn(way) < 0 && this.spareOn(this.ways[0]) >= 0;
  }

  /** Whether no section on the way holds an oncoming train. */
  isClear({ steps }: Way): boolean {
    return !steps.some((step) => this.traffic.opposes(step));
  }

  /** What an order would make it do. */
  choiceOf(order: Order): Choice {
    if (order.verb === Verb.hold || order.verb === Verb.siding) return { order };
    const isDirect = order.verb === Verb.run || this.hasPassed(order.arg);
    return (isDirect ? this.ways[0] : this.waysVia?.get(order.arg)) ?? { order };
  }

  /** A route order stands after its place is passed. The view shows that only by the names that lie ahead. */
  private hasPassed(via: string): boolean {
    const { order, order_arg, route_next, target } = this.seen;
    if (order !== VERB_NAMES[Verb.route] || order_arg !== via || this.position === NONE) return false;
    return isEqual(route_next, namesAlong(this.network, this.ways[0].steps.map(cellOf), target));
  }
}

/** The seat's trains that have yet to arrive. */
export function trainsIn(view: SeatView, network: Network): OwnTrain[] {
  const traffic = new Traffic(view, network);
  return view.your_trains
    .filter(({ state }) => state !== "arrived")
    .map((seen) => new OwnTrain(view, seen, network, traffic));
}
