/** Each fresh thread for a module loads this, so it imports no code. */
import type { Point } from "./briefing.ts";

/**
 * The game's own route tables, by position as the rules number them. The long ones are strings with a character for each
 * position, which a fresh thread takes in at almost no cost.
 */
export interface RailTables {
  width: number;
  /** By place: the next move's letter or a space, and the moves left as a character's code above `AT_GOAL`. */
  routes: Record<string, { headings: string; distances: string }>;
  /** Twice the section's id, plus 1 if it faces back. */
  flows: number[];
  sections: Section[];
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
/** The code of the character for a distance of 0. */
export const AT_GOAL = 33;

export function railMapFrom({ width, routes, flows, sections }: RailTables): RailMap {
  function positionAt({ cell, heading }: Position): number {
    const way = heading?.length === 1 ? HEADINGS.indexOf(heading) : NONE;
    if (way === NONE) throw new RangeError(`A heading is N, E, S or W, not ${JSON.stringify(heading)}.`);
    return cell && cell[0] >= 0 && cell[0] < width ? (cell[1] * width + cell[0]) * 4 + way : NONE;
  }

  function routesTo(place: string) {
    if (Object.hasOwn(routes, place)) return routes[place];
    throw new RangeError(`A place is A to H, S1 to S6 or J1 to J9, not ${JSON.stringify(place)}.`);
  }

  const flowAt = (at: Position): number => flows[positionAt(at)] ?? NONE;

  return {
    distance(from, place) {
      const cells = routesTo(place).distances.charCodeAt(positionAt(from)) - AT_GOAL;
      return cells >= 0 ? cells : Infinity;
    },
    route(from, place) {
      const { headings } = routesTo(place);
      const steps: Step[] = [];
      let [x, y] = from.cell ?? [0, 0];
      for (let heading = headings[positionAt(from)] ?? " "; heading !== " ";) {
        if (heading === "N") y--;
        else if (heading === "E") x++;
        else if (heading === "S") y++;
        else x--;
        steps.push({ cell: [x, y], heading });
        heading = headings[(y * width + x) * 4 + HEADINGS.indexOf(heading)] ?? " ";
      }
      return steps;
    },
    section(at) {
      const flow = flowAt(at);
      if (flow === NONE) return null;
      const section = sections[flow >> 1];
      return flow % 2 === 1 ? { ...section, from: section.to, to: section.from } : { ...section };
    },
    opposes: (a, b) => (flowAt(a) ^ flowAt(b)) === 1,
  };
}
