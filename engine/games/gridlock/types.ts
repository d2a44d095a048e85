import type { RecordedFrame } from "../../core/game.ts";
import type { Replay } from "../../core/replay.ts";
import type { Details } from "./analysis/analyser.ts";
import type { Decision } from "../../core/turn-loop.ts";
import type { ClockEvent, GridlockEpisode } from "./episode.ts";
import type { Plan } from "./rules/plan.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";
import type { VanPosition } from "./rules/vans.ts";

export interface GridlockFrame extends RecordedFrame {
  /** In van order, each with the game's van state. Empty if the file has no van bytes. */
  vans: (VanPosition & { state: number })[];
  backlog: number[];
  onRoad: number[];
}

export interface GridlockDecision extends Decision {
  plan: Plan;
  failures: ClockEvent[];
}

export interface GridlockTypes {
  episode: GridlockEpisode;
  simulation: GridlockSimulation;
  details: Details;
  frame: GridlockFrame;
  decision: GridlockDecision;
}

export type GridlockReplay = Replay<GridlockTypes>;
