import { memoize } from "es-toolkit";
import { cellOf, HEADING_LETTERS, headingOf, NONE, pointOf, positionOf, WIDTH } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { goalNamed } from "../rules/routing.ts";
import { nodeName, sidingOn } from "./briefing.ts";
import { AT_GOAL, type RailTables } from "./rail-map.ts";

/** The map as a command is sent it. A cell is "x,y", and a position "x,y,HEADING". */
export interface RailMapData {
  /** Where a train may go next. Of equally short routes, the game takes the exit that is listed first. */
  exits: Record<string, string[]>;
  /** The cells of each station, siding and junction. */
  places: Record<string, string[]>;
  /** As in the briefing's `junction_graph`. `positions` lead from `from` to `to`; any other heading faces back. */
  sections: { from: string; to: string; both_ways: boolean; siding: string | null; positions: string[] }[];
}

const cellKey = (cell: number): string => pointOf(cell).join();
const positionKey = (position: number): string =>
  `${cellKey(cellOf(position))},${HEADING_LETTERS[headingOf(position)]}`;

/** The moves that the game's own routes take, so the one-way rules are already in them. */
export const mapDataOf: (network: Network) => RailMapData = memoize((network: Network) => ({
  exits: Object.fromEntries(
    network.moves.flatMap((moves, from) =>
      moves.length > 0 ? [[positionKey(from), moves.map(positionKey)]] : [],
    ),
  ),
  places: Object.fromEntries([...network.places].map(([name, { cells }]) => [name, cells.map(cellKey)])),
  sections: network.edges.map((edge) => ({
    from: nodeName(network, edge.a),
    to: nodeName(network, edge.b),
    both_ways: edge.way === null,
    siding: sidingOn(network, edge),
    positions: edge.cells.map((cell) => positionKey(positionOf(cell, network.forwardHeading[cell]))),
  })),
}));

function routesTo(network: Network, place: string): RailTables["routes"][string] {
  const { next, distance } = goalNamed(network, place);
  return {
    headings: Array.from(next, (to) => (to === NONE ? " " : HEADING_LETTERS[headingOf(to)])).join(""),
    distances: String.fromCharCode(...distance.map((moves) => AT_GOAL + moves)),
  };
}

export const railTablesOf: (network: Network) => RailTables = memoize((network: Network) => ({
  width: WIDTH,
  routes: Object.fromEntries([...network.places.keys()].map((place) => [place, routesTo(network, place)])),
  flows: [...network.flowAt],
  sections: mapDataOf(network).sections.map(({ from, to, both_ways: bothWays, siding }, id) => ({
    id,
    from,
    to,
    bothWays,
    siding,
  })),
}));
