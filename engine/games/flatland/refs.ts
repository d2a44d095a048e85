import type { Ref } from "../../text/prose.ts";
import { cellAt, HEIGHT, NONE, WIDTH, xOf, yOf } from "./rules/grid.ts";
import type { Network, Place } from "./rules/network.ts";
import type { Edge } from "./rules/track.ts";

/** What a ref names. */
export type Thing =
  | { kind: "train"; train: number }
  | { kind: "seat"; seat: number }
  | { kind: "cell"; cell: number }
  | { kind: "section"; edge: Edge }
  | { kind: "place"; place: Place };

export const cellRef = (cell: number): Ref => `cell:${xOf(cell)},${yOf(cell)}`;
export const sectionRef = (edge: number): Ref => `section:${edge}`;
export const placeRef = ({ kind, name }: Place): Ref => `${kind}:${name}`;

/** The largest thing that a cell is part of: its section, or else its junction, or else itself. */
export function surroundingRef(network: Network, cell: number): Ref {
  if (network.edgeAt[cell] !== NONE) return sectionRef(network.edgeAt[cell]);
  const place = [...network.places.values()].find(({ cells }) => cells.includes(cell));
  return place ? placeRef(place) : cellRef(cell);
}

/** Every ref that covers a cell: itself, its section, and any station, siding or junction. */
export function refsAt({ edgeAt, places }: Network, cell: number): Ref[] {
  const named = [...places.values()].filter(({ cells }) => cells.includes(cell)).map(placeRef);
  return [cellRef(cell), ...(edgeAt[cell] === NONE ? [] : [sectionRef(edgeAt[cell])]), ...named];
}

/** Null if the ref names nothing on this network. */
export function parseRef(ref: Ref, network: Network, trainCount: number): Thing | null {
  const [kind, name = ""] = ref.split(":", 2);
  if (/^T\d\d$/.test(ref)) {
    const train = Number(ref.slice(1)) - 1;
    return train >= 0 && train < trainCount ? { kind: "train", train } : null;
  }
  if (/^seat:[0-3]$/.test(ref)) return { kind: "seat", seat: Number(name) };
  if (/^section:\d+$/.test(ref)) {
    const edge = network.edges.at(Number(name));
    return edge ? { kind: "section", edge } : null;
  }
  if (/^cell:\d+,\d+$/.test(ref)) {
    const [x, y] = name.split(",").map(Number);
    const isRail = x < WIDTH && y < HEIGHT && network.ends[cellAt(x, y)].length > 0;
    return isRail ? { kind: "cell", cell: cellAt(x, y) } : null;
  }
  const place = network.places.get(name);
  return place?.kind === kind ? { kind: "place", place } : null;
}

/** The cells that a thing covers. Trains and seats have none of their own. */
export function cellsOf(thing: Thing): number[] {
  if (thing.kind === "cell") return [thing.cell];
  if (thing.kind === "section") return thing.edge.cells;
  return thing.kind === "place" ? thing.place.cells : [];
}
