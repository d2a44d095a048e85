import { HEIGHT, pointOf, WIDTH } from "../rules/grid.ts";
import { MAPS } from "../rules/maps.ts";
import { JUNCTIONS, SIDINGS, STATIONS, type Network } from "../rules/network.ts";
import type { Edge } from "../rules/track.ts";

export type Point = [x: number, y: number];

/** The network, as the game describes it with every request. */
export type Briefing = ReturnType<typeof briefingOf>;

const LEGEND =
  "tiles[y][x], with x growing east and y south. Each character gives the sides that its rails reach: " +
  ". none, - EW, | NS, L NE, J NW, r ES, 7 SW, T ESW, Y NEW, > NES, < NSW, X all four (a switch), " +
  "+ all four (a crossing, with no turns), u N only (a dead end).";

/** A station, a junction or `@x,y`. */
export const nodeName = ({ labels }: Network, cell: number): string =>
  labels.get(cell) ?? `@${pointOf(cell).join()}`;

/** A dead end's siding is its one cell, and belongs to the edge that ends there. */
export const sidingOn = ({ sidings, places }: Network, { id, b }: Edge): string | null =>
  sidings.get(id) ?? SIDINGS.find((name) => places.get(name)?.cells[0] === b) ?? null;

export function briefingOf(network: Network) {
  const pointsOf = (name: string): Point[] => network.places.get(name)?.cells.map(pointOf) ?? [];
  const byName = <Value>(names: string[], valueOf: (name: string) => Value) =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  return {
    name: network.name,
    width: WIDTH,
    height: HEIGHT,
    legend: LEGEND,
    tiles: MAPS[network.name].rail,
    stations: byName(STATIONS, pointsOf),
    sidings: byName(SIDINGS, pointsOf),
    junctions: byName(JUNCTIONS, (name) => pointsOf(name).at(0) ?? null),
    junction_graph: network.edges.map((edge) => ({
      a: nodeName(network, edge.a),
      b: nodeName(network, edge.b),
      cells: edge.cells.length + 1,
      both_ways: edge.way === null,
      siding: sidingOn(network, edge),
    })),
  };
}
