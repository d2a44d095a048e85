import { memoize } from "es-toolkit";
import { CELL_COUNT, cellAt, DIRECTIONS, neighbour, NONE, POSITION_COUNT, positionOf } from "./grid.ts";
import { MAPS } from "./maps.ts";
import { exitsOf, layTrack, type Track } from "./track.ts";

export const STATIONS = [..."ABCDEFGH"];
export const SIDINGS = ["S1", "S2", "S3", "S4", "S5", "S6"];
export const JUNCTIONS = ["J1", "J2", "J3", "J4", "J5", "J6", "J7", "J8", "J9"];

/** Something that an order can name. */
export interface Place {
  name: string;
  kind: "station" | "siding" | "junction";
  /** Platforms, a siding's whole length, or a junction's one cell. */
  cells: number[];
}

export interface Network extends Track {
  name: string;
  /** Stations, then sidings, then junctions. */
  places: Map<string, Place>;
  /** By cell: its station letter, or else its junction name. */
  labels: Map<number, string>;
  /** By edge id: the siding that is its interior. */
  sidings: Map<number, string>;
  /** By position: where the allowed moves lead, in the order N, E, S, W. */
  moves: number[][];
  /** By position: twice its edge's id, plus 1 if it faces backward; `NONE` on a node. */
  flowAt: Int8Array;
}

/** Takes an episode's `map`. */
export const networkNamed: typeof buildNetwork = memoize(buildNetwork);

/** A train starts facing the first direction that it may take. */
export function startHeading(network: Network, platform: number): number {
  return network.ends[platform].find((end) => mayEnter(network, neighbour(platform, end), end))!;
}

function buildNetwork(name: string): Network {
  const track = layTrack(MAPS[name].rail);
  // With the spread first, V8 would give each network a shape of its own, which slows the step.
  const network: Network = {
    name,
    places: new Map(),
    labels: new Map(),
    sidings: new Map(),
    moves: new Array<number[]>(POSITION_COUNT).fill([]),
    flowAt: new Int8Array(POSITION_COUNT).fill(NONE),
    ...track,
  };
  for (const [place, points] of Object.entries(MAPS[name].names)) {
    const cells = points
      .split(" ")
      .map((point) => cellAt(...(point.split(",").map(Number) as [number, number])));
    addPlace(network, place, cells);
  }
  for (let cell = 0; cell < CELL_COUNT; cell++) {
    if (track.ends[cell].length > 0) addMoves(network, cell);
  }
  return network;
}

function addPlace({ places, labels, sidings, edges, edgeAt }: Network, name: string, cells: number[]): void {
  if (SIDINGS.includes(name)) {
    // A siding named on a node is a dead end, and is that one cell.
    const edge = edgeAt[cells[0]];
    if (edge !== NONE) sidings.set(edge, name);
    places.set(name, { name, kind: "siding", cells: edge === NONE ? cells : edges[edge].cells });
    return;
  }
  places.set(name, { name, kind: STATIONS.includes(name) ? "station" : "junction", cells });
  for (const cell of cells) if (!labels.has(cell)) labels.set(cell, name);
}

function addMoves(network: Network, cell: number): void {
  const edge = network.edgeAt[cell];
  for (const heading of DIRECTIONS) {
    const position = positionOf(cell, heading);
    if (edge !== NONE) network.flowAt[position] = edge * 2 + Number(heading !== network.forwardHeading[cell]);
    network.moves[position] = exitsOf(network, cell, heading)
      .filter((exit) => mayEnter(network, neighbour(cell, exit), exit))
      .map((exit) => positionOf(neighbour(cell, exit), exit));
  }
}

function mayEnter({ edges, edgeAt, forwardHeading }: Track, cell: number, heading: number): boolean {
  const way = edgeAt[cell] === NONE ? null : edges[edgeAt[cell]].way;
  return way === null || (way === "forward") === (heading === forwardHeading[cell]);
}
