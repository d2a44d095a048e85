import { addCorner } from "../../../analysis/explaining.ts";
import type { TimeSpace } from "../../../core/explainer.ts";
import { lostTicks } from "../../../core/findings.ts";
import type { Ref } from "../../../text/prose.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { cellsOf } from "../refs.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { routeFrom } from "../rules/routing.ts";
import { Status, Trains } from "../rules/state.ts";
import { membersOf, trainId, trainIndex } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { placeNameAt } from "../words.ts";
import type { ExplainerContext } from "./context.ts";

/** A train coming onto a cell. */
interface Visit {
  tick: number;
  cell: number;
}

/** A corridor is one train's way through the network, and its id is that train's. */
export class Corridors {
  private readonly context: ExplainerContext;
  /** By train. */
  private readonly visits: Visit[][];

  constructor(context: ExplainerContext) {
    this.context = context;
    this.visits = context.end.trains.map(() => []);
    for (let tick = 1; tick <= context.findings.through; tick++) {
      const { state, trains } = context.at(tick);
      for (const train of membersOf(state.sets[Trains.departed])) {
        // The tick of departure already counts towards the first move.
        this.visits[train].push({ tick: tick - 1, cell: cellOf(trains[train].start) });
      }
      for (const train of membersOf(state.sets[Trains.moved])) {
        this.visits[train].push({ tick, cell: cellOf(state.wanted[train]) });
      }
    }
  }

  /** For a place or a seat, the train there now, or else the one that fared worst of those concerned. */
  best(world: World, ref: Ref | null): string {
    const { context } = this;
    const thing = context.thingAt(ref);
    if (thing?.kind === "train") return trainId(thing.train);
    const cells = thing ? cellsOf(thing) : [];
    const present = cells.map((cell) => world.state.occupant[cell]).find((train) => train !== NONE);
    if (present !== undefined) return trainId(present);
    const worstFirst = context.findings.ledger.toSorted(
      (a, b) => lostTicks(CAUSES, b) - lostTicks(CAUSES, a),
    );
    const concerned = worstFirst.find(({ id, seat }) =>
      thing?.kind === "seat"
        ? seat === thing.seat
        : this.cellsAlong(trainIndex(id)).some((cell) => cells.includes(cell)),
    );
    return concerned?.id ?? context.worstMoment().ref ?? trainId(0);
  }

  timeSpace(corridor: string): TimeSpace {
    const { network, end, findings } = this.context;
    const thing = this.context.thingAt(corridor);
    const cells = this.cellsAlong(thing?.kind === "train" ? thing.train : 0);
    const places = new Map(cells.map((cell, place) => [cell, place]));
    return {
      length: cells.length - 1,
      stops: stopsAlong(network, cells),
      traces: end.trains.flatMap(({ seat }, train) =>
        this.passes(train, places).map((points) => ({ ref: trainId(train), seat, points })),
      ),
      bands: singleTrackAlong(network, cells).map(([from, to]) => {
        return { tone: "single", startTick: 0, endTick: findings.through, from, to };
      }),
    };
  }

  /** The cells that a train went through, then those that it had left to go, each once. */
  private cellsAlong(train: number): number[] {
    const { end } = this.context;
    const { start, goal } = end.trains[train];
    const ahead = end.state.status[train] === Status.arrived ? [] : routeFrom(end.positionOf(train), goal);
    return [...new Set([cellOf(start), ...this.visits[train].map(({ cell }) => cell), ...ahead.map(cellOf)])];
  }

  private passes(train: number, places: Map<number, number>): number[][] {
    const { end } = this.context;
    const visits = this.visits[train];
    const passes: number[][] = [];
    let previous: number | undefined;
    visits.forEach(({ tick, cell }, index) => {
      const place = places.get(cell);
      const continues = place !== undefined && previous !== undefined && Math.abs(place - previous) === 1;
      previous = place;
      if (place === undefined) return;
      if (!continues) passes.push([]);
      const points = passes[passes.length - 1];
      addCorner(points, tick, place);
      const next = visits.at(index + 1);
      const arrived = end.state.status[train] === Status.arrived;
      const setsOff = next ? next.tick - end.trains[train].ticksPerCell : arrived ? tick : end.tick;
      if (setsOff > tick) addCorner(points, setsOff, place);
    });
    // A train that only crosses the corridor still blocks it, so it gets a dash.
    const lastTick = (tick: number) => Math.min(tick + end.trains[train].ticksPerCell, end.tick);
    return passes.map((points) => (points.length > 2 ? points : [...points, lastTick(points[0]), points[1]]));
  }
}

function stopsAlong(network: Network, cells: number[]): TimeSpace["stops"] {
  const labels = cells.map((cell) => placeNameAt(network, cell));
  return labels.flatMap((label, position) =>
    label && label !== labels[position - 1] ? { position, label } : [],
  );
}

function singleTrackAlong({ edges, edgeAt }: Network, cells: number[]): [from: number, to: number][] {
  const stretches: [number, number][] = [];
  cells.forEach((cell, place) => {
    if (edgeAt[cell] === NONE || edges[edgeAt[cell]].way !== null) return;
    if (place === 0 || edgeAt[cells[place - 1]] !== edgeAt[cell])
      stretches.push([Math.max(0, place - 0.5), 0]);
    stretches[stretches.length - 1][1] = Math.min(place + 0.5, cells.length - 1);
  });
  return stretches;
}
