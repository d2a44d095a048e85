import { cellAt, cellOf, HEADING_LETTERS, headingOf, NONE, pointOf, positionOf } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { goalNamed, routeFrom } from "../rules/routing.ts";
import type { Edge } from "../rules/track.ts";
import { nodeName, sidingOn, type Point } from "./briefing.ts";

/** Where a train stands and which way it faces. A view's trains are positions, and so is each step of a route. */
export interface Position {
  /** Null for a train that is off the grid, which has no route and is in no section. */
  cell: Point | null;
  heading: string;
}

interface Step extends Position {
  cell: Point;
}

/** The track between two nodes, in the direction of travel. */
interface Section {
  /** Its index in the briefing's `junction_graph`. */
  id: number;
  from: string;
  to: string;
  /** Single track. Otherwise it is one road of a pair, and routes take it one way only. */
  bothWays: boolean;
  siding: string | null;
}

/** What follows from the briefing alone. A place is a station, a siding or a junction. */
export interface RailMap {
  /** The steps that the game would take to a place. Empty if the train is there, or there is no way. */
  route(from: Position, place: string): Step[];
  /** In cells, or `Infinity`. */
  distance(from: Position, place: string): number;
  /** Null on a node. */
  section(at: Position): Section | null;
  /** Whether both are in one section and face opposite ways, so that the interlock keeps one out. */
  opposes(a: Position, b: Position): boolean;
}

export function railMapOf(network: Network): RailMap {
  function positionAt({ cell, heading }: Position): number {
    const direction = (HEADING_LETTERS as readonly string[]).indexOf(heading);
    if (direction < 0) throw new RangeError(`A heading is N, E, S or W, not ${JSON.stringify(heading)}.`);
    return cell ? positionOf(cellAt(...cell), direction) : NONE;
  }
  function goalAt(place: string) {
    if (network.places.has(place)) return goalNamed(network, place);
    throw new RangeError(`A place is A to H, S1 to S6 or J1 to J9, not ${JSON.stringify(place)}.`);
  }
  const flowAt = (at: Position): number => network.flowAt[positionAt(at)] ?? NONE;
  const distance = (from: Position, place: string): number => {
    const cells = goalAt(place).distance[positionAt(from)] ?? NONE;
    return cells === NONE ? Infinity : cells;
  };
  const sectionOf = (edge: Edge, backward: boolean): Section => ({
    id: edge.id,
    from: nodeName(network, backward ? edge.b : edge.a),
    to: nodeName(network, backward ? edge.a : edge.b),
    bothWays: edge.way === null,
    siding: sidingOn(network, edge),
  });

  return {
    distance,
    route: (from, place) =>
      (distance(from, place) < Infinity ? routeFrom(positionAt(from), goalAt(place)) : []).map(
        (position) => ({
          cell: pointOf(cellOf(position)),
          heading: HEADING_LETTERS[headingOf(position)],
        }),
      ),
    section(at) {
      const flow = flowAt(at);
      return flow === NONE ? null : sectionOf(network.edges[flow >> 1], flow % 2 === 1);
    },
    opposes: (a, b) => (flowAt(a) ^ flowAt(b)) === 1,
  };
}
