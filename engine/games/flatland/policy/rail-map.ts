/** Each fresh process for a module loads this, so it imports no code. */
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

const HEADINGS = ["N", "E", "S", "W"];

const cellIn = (position: string): string => position.slice(0, -2);

function keyOf({ cell, heading }: Position): string {
  if (HEADINGS.includes(heading)) return `${String(cell)},${heading}`;
  throw new RangeError(`A heading is N, E, S or W, not ${JSON.stringify(heading)}.`);
}

function stepAt(position: string): Step {
  const [x, y, heading] = position.split(",");
  return { cell: [Number(x), Number(y)], heading };
}

export function railMapFrom({ exits, places, sections }: RailMapData): RailMap {
  const approaches = new Map<string, string[]>();
  for (const from in exits) {
    for (const to of exits[from]) approaches.set(to, [...(approaches.get(to) ?? []), from]);
  }
  const tracks = new Map(
    sections.flatMap(({ positions }, id) => positions.map((forward) => [cellIn(forward), { id, forward }])),
  );
  const searched = new Map<string, Map<string, number>>();

  function distancesTo(place: string): Map<string, number> {
    if (searched.has(place)) return searched.get(place)!;
    if (!Object.hasOwn(places, place))
      throw new RangeError(`A place is A to H, S1 to S6 or J1 to J9, not ${JSON.stringify(place)}.`);
    const distances = new Map(places[place].flatMap((cell) => HEADINGS.map((way) => [`${cell},${way}`, 0])));
    // A map is walked in the order of its entries, those added meanwhile too, so it is the search's queue.
    distances.forEach((cells, position) => {
      approaches.get(position)?.forEach((from) => distances.has(from) || distances.set(from, cells + 1));
    });
    searched.set(place, distances);
    return distances;
  }

  function flowAt(at: Position) {
    const position = keyOf(at);
    const track = tracks.get(cellIn(position));
    return track && { id: track.id, backward: position !== track.forward };
  }

  return {
    distance: (from, place) => distancesTo(place).get(keyOf(from)) ?? Infinity,
    route(from, place) {
      const distances = distancesTo(place);
      const steps = [];
      let position = keyOf(from);
      for (let left = distances.get(position) ?? 0; left > 0; left--) {
        position = exits[position].find((next) => distances.get(next) === left - 1)!;
        steps.push(stepAt(position));
      }
      return steps;
    },
    section(at) {
      const flow = flowAt(at);
      if (!flow) return null;
      const { id, backward } = flow;
      const { from, to, both_ways: bothWays, siding } = sections[id];
      return { id, from: backward ? to : from, to: backward ? from : to, bothWays, siding };
    },
    opposes(a, b) {
      const [one, other] = [flowAt(a), flowAt(b)];
      return one !== undefined && one.id === other?.id && one.backward !== other.backward;
    },
  };
}
