/** Each fresh thread for a module loads this, so it imports no code. */
import type { Point } from "./briefing.ts";

/** The map as a command is sent it. A cell is "x,y", and a position "x,y,HEADING". */
export interface RailMapData {
  /** Where a train may go next. Of equally short routes, the game takes the exit that is listed first. */
  exits: Record<string, string[]>;
  /** The cells of each station, siding and junction. */
  places: Record<string, string[]>;
  /** As in the briefing's `junction_graph`. `positions` lead from `from` to `to`; any other heading faces back. */
  sections: { from: string; to: string; both_ways: boolean; siding: string | null; positions: string[] }[];
}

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

const HEADINGS = "NESW";
const NONE = -1;
/** No grid is wider or higher. */
const SIDE = 32;
const POSITION_COUNT = SIDE * SIDE * HEADINGS.length;

// Positions are numbers here, since a policy may ask thousands of questions before its code has warmed up.
const numberOf = (x: number, y: number, heading: number): number => (y * SIDE + x) * 4 + heading;

function parsed(position: string): number {
  const parts = position.split(",");
  return numberOf(Number(parts[0]), Number(parts[1]), HEADINGS.indexOf(parts[2]));
}

const facingEachWay = (cell: string): number[] =>
  [...HEADINGS].map((heading) => parsed(`${cell},${heading}`));

function positionAt({ cell, heading }: Position): number {
  const way = heading?.length === 1 ? HEADINGS.indexOf(heading) : NONE;
  if (way === NONE) throw new RangeError(`A heading is N, E, S or W, not ${JSON.stringify(heading)}.`);
  return cell ? numberOf(cell[0], cell[1], way) : NONE;
}

/** By position: the moves to the nearest of the goals. */
function searchBackFrom(goals: number[], approaches: number[][]): Int16Array {
  const distances = new Int16Array(POSITION_COUNT).fill(NONE);
  for (const goal of goals) distances[goal] = 0;
  for (let queue = goals, head = 0; head < queue.length; head++) {
    const before = approaches[queue[head]] ?? [];
    for (let index = 0; index < before.length; index++) {
      if (distances[before[index]] !== NONE) continue;
      distances[before[index]] = distances[queue[head]] + 1;
      queue.push(before[index]);
    }
  }
  return distances;
}

export function railMapFrom({ exits, places, sections }: RailMapData): RailMap {
  const moves = new Array<number[]>(POSITION_COUNT);
  const approaches = new Array<number[]>(POSITION_COUNT);
  for (const position in exits) {
    const from = parsed(position);
    (moves[from] = exits[position].map(parsed)).forEach((to) => (approaches[to] ??= []).push(from));
  }
  /** By position: twice its section's id, plus 1 if it faces back. */
  const flows = new Int16Array(POSITION_COUNT).fill(NONE);
  sections.forEach(({ positions }, id) => {
    for (const forward of positions.map(parsed)) {
      const first = forward - (forward % 4);
      flows.fill(2 * id + 1, first, first + 4)[forward] = 2 * id;
    }
  });
  const flowAt = (at: Position): number => flows[positionAt(at)] ?? NONE;

  const searched = new Map<string, Int16Array>();
  function distancesTo(place: string): Int16Array {
    if (searched.has(place)) return searched.get(place)!;
    if (!Object.hasOwn(places, place))
      throw new RangeError(`A place is A to H, S1 to S6 or J1 to J9, not ${JSON.stringify(place)}.`);
    return searched.set(place, searchBackFrom(places[place].flatMap(facingEachWay), approaches)).get(place)!;
  }

  return {
    distance(from, place) {
      const cells = distancesTo(place)[positionAt(from)] ?? NONE;
      return cells === NONE ? Infinity : cells;
    },
    route(from, place) {
      const distances = distancesTo(place);
      const steps: Step[] = [];
      for (let at = positionAt(from), left = distances[at]; left > 0; left--) {
        const ways = moves[at];
        let way = 0;
        while (distances[ways[way]] !== left - 1) way++;
        at = ways[way];
        const cell = at >> 2;
        steps.push({ cell: [cell % SIDE, Math.floor(cell / SIDE)], heading: HEADINGS[at % 4] });
      }
      return steps;
    },
    section(at) {
      const flow = flowAt(at);
      if (flow === NONE) return null;
      const { from, to, both_ways: bothWays, siding } = sections[flow >> 1];
      const ends = flow % 2 === 1 ? { from: to, to: from } : { from, to };
      return { id: flow >> 1, ...ends, bothWays, siding };
    },
    opposes: (a, b) => (flowAt(a) ^ flowAt(b)) === 1,
  };
}
