import { meanBy } from "es-toolkit";
import { CELL_COUNT, DIRECTIONS, HEADING_LETTERS, neighbour, NONE, reverse, xOf, yOf } from "./grid.ts";

// prettier-ignore
const TILE_ENDS: Record<string, string> = {
  ".": "", "-": "EW", "|": "NS", L: "NE", J: "NW", r: "ES", "7": "SW",
  T: "ESW", Y: "NEW", ">": "NES", "<": "NSW", X: "NESW", "+": "NESW", u: "N",
};

/** The run of plain track between two nodes. Players call it a section. */
export interface Edge {
  id: number;
  a: number;
  b: number;
  /** The interior, from A to B. Empty between adjacent nodes. */
  cells: number[];
  /** The only way that routes may use it, or null on single track. */
  way: "forward" | "backward" | null;
}

export interface Track {
  /** By cell: the directions in which its tile has an end. */
  ends: number[][];
  /** The flat crossing's cell, where no train can turn. */
  crossing: number;
  edges: Edge[];
  /** By cell: the edge whose interior holds it, or `NONE`. */
  edgeAt: Int8Array;
  /** By interior cell: the heading with which a train going from A to B enters it. */
  forwardHeading: Int8Array;
}

export function layTrack(rows: string[]): Track {
  const glyphs = rows.join("");
  const endsByGlyph = new Map(
    Object.entries(TILE_ENDS).map(([glyph, letters]) => [
      glyph,
      DIRECTIONS.filter((direction) => letters.includes(HEADING_LETTERS[direction])),
    ]),
  );
  const track: Track = {
    ends: Array.from(glyphs, (glyph) => endsByGlyph.get(glyph)!),
    crossing: glyphs.indexOf("+"),
    edges: [],
    edgeAt: new Int8Array(CELL_COUNT).fill(NONE),
    forwardHeading: new Int8Array(CELL_COUNT),
  };
  traceEdges(track);
  for (const edge of track.edges) edge.way = wayOf(edge, track.edges);
  return track;
}

export const isNode = ({ ends }: Track, cell: number): boolean =>
  ends[cell].length > 0 && ends[cell].length !== 2;

/** The directions in which a train may leave a cell, one-way rules aside. */
export function exitsOf(track: Track, cell: number, heading: number): number[] {
  const ends = track.ends[cell];
  if (ends.length === 1) return ends;
  if (cell === track.crossing || !ends.includes(reverse(heading))) {
    return ends.filter((end) => end === heading);
  }
  return ends.filter((end) => end !== reverse(heading));
}

function traceEdges(track: Track): void {
  const { ends, edges, edgeAt, forwardHeading } = track;
  for (let a = 0; a < CELL_COUNT; a++) {
    if (!isNode(track, a)) continue;
    for (let heading of ends[a]) {
      let cell = neighbour(a, heading);
      const traced = isNode(track, cell) ? cell < a : edgeAt[cell] !== NONE;
      if (traced) continue;
      const cells = [];
      while (!isNode(track, cell)) {
        cells.push(cell);
        edgeAt[cell] = edges.length;
        forwardHeading[cell] = heading;
        [heading] = exitsOf(track, cell, heading);
        cell = neighbour(cell, heading);
      }
      edges.push({ id: edges.length, a, b: cell, cells, way: null });
    }
  }
}

/** Where two edges join the same nodes, trains keep to the right. */
function wayOf(edge: Edge, edges: Edge[]): Edge["way"] {
  const { a, b } = edge;
  const twin = edges.find((other) => other !== edge && other.a === a && other.b === b);
  if (!twin) return null;
  const horizontal = Math.abs(xOf(a) - xOf(b)) >= Math.abs(yOf(a) - yOf(b));
  const [along, across] = horizontal ? [xOf, yOf] : [yOf, xOf];
  const offset = ({ cells }: Edge) => meanBy(cells, across);
  const runsWestOrNorth = horizontal ? offset(edge) < offset(twin) : offset(edge) > offset(twin);
  return runsWestOrNorth === along(b) < along(a) ? "forward" : "backward";
}
