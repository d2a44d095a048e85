import { memoize } from "es-toolkit";
import { cellOf, HEADING_LETTERS, headingOf, pointOf, positionOf } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { nodeName, sidingOn } from "./briefing.ts";
import type { RailMapData } from "./rail-map.ts";

const cellKey = (cell: number): string => pointOf(cell).join();
const positionKey = (position: number): string =>
  `${cellKey(cellOf(position))},${HEADING_LETTERS[headingOf(position)]}`;

/** The moves that the game's own routes take, so the one-way rules are already in them. */
export const mapDataOf = memoize((network: Network): RailMapData => ({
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
