/** For policies' authors. Spelt out, since the package's types cannot lean on the library that checks our files. */
import type { Decide, DecisionContext } from "../../../policy/contract.ts";
import type { Briefing, Point } from "./briefing.ts";
import type { RailMap } from "./rail-map.ts";
import type { Reply } from "./reply.ts";

interface Train {
  id: string;
  state: string;
  heading: string;
  ticks_per_cell: number;
}

interface OwnTrain extends Train {
  /** Null off the grid. */
  cell: Point | null;
  target: string;
  scheduled_arrival: number;
  ticks_late: number;
  order: string;
  order_arg?: string;
  order_age_turns: number;
  /** These two are a turn out of date. */
  last_order_result: string;
  blocked_ticks_last_turn: number;
  malfunction_left: number;
  /** Only while it waits to depart. */
  earliest_departure?: number;
  route_next: string[];
  next_decision: { node: string; eta_ticks: number } | null;
}

export interface FlatlandView {
  you: string;
  dispatchers: string[];
  turn: number;
  of: number;
  tick: number;
  turn_ticks: number;
  ticks_left: number;
  network: {
    name: string;
    width: number;
    height: number;
    stations: string[];
    sidings: string[];
    junctions: string[];
  };
  your_trains: OwnTrain[];
  /** Every train on the grid. `stalled` counts its refusals in a row, and is left out at 0. */
  block_occupancy: (Train & { by: string; cell: Point; stalled?: number })[];
  /** The other seats' calls of the turn before. */
  radio: { from: string; text: string }[];
  network_status: {
    arrived: number;
    on_time: number;
    malfunctions: number;
    jam: string[];
    deadlock: string[];
    deadlock_cells: Point[];
  };
  your_notes: string;
}

export type FlatlandPolicy = Decide<FlatlandView, Reply, DecisionContext<Briefing, RailMap>>;
