import type { RecordedFrame } from "../../core/game.ts";
import type { Replay } from "../../core/replay.ts";
import type { Decision } from "../../core/turn-loop.ts";
import type { Details } from "./analysis/ledger.ts";
import type { FlatlandEpisode } from "./episode.ts";
import type { Failure } from "./format/chats.ts";
import type { TrainOrder } from "./rules/orders.ts";
import type { FlatlandSimulation } from "./rules/simulation.ts";

/** The trains on the grid, as one turn's views recorded them. */
export interface FlatlandFrame extends RecordedFrame {
  trains: {
    train: number;
    seat: number;
    cell: number;
    heading: number;
    ticksPerCell: number;
    /** One of `Status`. */
    status: number;
    stalledTicks: number;
  }[];
}

export interface FlatlandDecision extends Decision {
  /** In the order given. A train with none keeps the order that it has. */
  orders: TrainOrder[];
  say: string;
  /** Only a fresh reply has this. A file keeps only each seat's total. */
  rejected?: number;
  /** Only a fresh reply has this too: the trains that it left with the orders that they had. */
  unnamed?: number[];
  latencyMs: number;
  failures: Failure[];
}

export interface FlatlandTypes {
  episode: FlatlandEpisode;
  simulation: FlatlandSimulation;
  details: Details;
  frame: FlatlandFrame;
  decision: FlatlandDecision;
}

export type FlatlandReplay = Replay<FlatlandTypes>;
