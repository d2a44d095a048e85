import type { Checker, Mismatch } from "../replay/checker.ts";
import type { GridlockEpisode, Keyframe } from "./episode.ts";
import { keyframeOf, recordedVanWord, unpackVan, vanWord } from "./format/keyframes.ts";
import { laneName, vanRef } from "./refs.ts";
import { resultsOf } from "./results.ts";
import { LANE_COUNT, NONE } from "./rules/city.ts";
import { digestText } from "./rules/digest.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";

/** The results that play decides. The others repeat names, or the wall clock's doings. */
const SIMULATED_RESULTS = [
  "scores",
  "win",
  "delivered",
  "total_delivered",
  "orders_created",
  "backlog_final",
  "mean_trip_seconds",
  "stalled_vehicle_seconds",
  "own_stall_pct",
  "jam_index_mean",
  "jam_index_peak",
  "gridlock_events",
  "final_tick",
  "final_turn",
  "winner",
] as const;

const VAN_STATE_WORDS = ["docked", "loaded", "empty", "stalled"];

const differs = (what: string, recorded: unknown, ours: unknown): string =>
  `The file has ${what} ${String(recorded)}; our simulation has ${String(ours)}.`;

function describeVan(word: number): string {
  const { lane, cell, state } = unpackVan(word);
  const condition = VAN_STATE_WORDS[state] ?? `in state ${state}`;
  if (lane === NONE) return `${condition} in its depot${cell === 0 ? "" : `, in cell ${cell}`}`;
  return `${condition} in cell ${cell} of ${lane >= 0 && lane < LANE_COUNT ? laneName(lane) : "a lane that does not exist"}`;
}

const sameFour = (a: number[], b: number[]): boolean => a.every((value, seat) => value === b[seat]);

function compareFigures(recorded: Keyframe, ours: Keyframe): string | null {
  if (!sameFour(recorded.del, ours.del)) return differs("deliveries", recorded.del, ours.del);
  if (!sameFour(recorded.road, ours.road)) return differs("vans on the road", recorded.road, ours.road);
  if (!sameFour(recorded.back, ours.back)) return differs("backlogs", recorded.back, ours.back);
  if (recorded.d !== ours.d) return differs("digest", digestText(recorded.d), digestText(ours.d));
  return recorded.jam === ours.jam ? null : differs("jam index", recorded.jam, ours.jam);
}

export class GridlockChecker implements Checker {
  readonly noun: Checker["noun"] = ["keyframe", "keyframes"];
  private readonly episode: GridlockEpisode;
  private readonly simulation: GridlockSimulation;
  private next = 0;
  private nextTick: number;

  constructor(episode: GridlockEpisode, simulation: GridlockSimulation) {
    this.episode = episode;
    this.simulation = simulation;
    this.nextTick = episode.checks.keyframes.at(0)?.t ?? NONE;
  }

  check(): "none" | "match" | Mismatch {
    const { tick, state } = this.simulation;
    if (tick === 0 && !sameFour(this.episode.seatDepots, state.setup.depots)) {
      return this.mismatch(differs("the seats at depots", this.episode.seatDepots, state.setup.depots));
    }
    return tick === this.nextTick ? this.compareKeyframe() : "none";
  }

  finish(): "none" | "match" | Mismatch {
    if (this.nextTick !== NONE) {
      return this.mismatch(
        `The file has a keyframe at tick ${this.nextTick}, after the episode's last tick.`,
      );
    }
    const recorded = this.episode.checks.results ?? {};
    const ours = resultsOf(this.simulation);
    const keys = SIMULATED_RESULTS.filter((key) => recorded[key] !== undefined);
    const wrong = keys.find((key) => String(recorded[key]) !== String(ours[key]));
    if (wrong) return this.mismatch(differs(`the result ${wrong} as`, recorded[wrong], ours[wrong]));
    return keys.length > 0 ? "match" : "none";
  }

  private compareKeyframe(): "match" | Mismatch {
    const { keyframes } = this.episode.checks;
    const index = this.next++;
    this.nextTick = keyframes.at(this.next)?.t ?? NONE;
    const figures = compareFigures(keyframes[index], keyframeOf(this.simulation.state));
    return this.compareVans(index) ?? (figures ? this.mismatch(figures) : "match");
  }

  private compareVans(index: number): Mismatch | null {
    const { state } = this.simulation;
    const { vanBytes } = this.episode.checks;
    if (vanBytes === "") return null;
    for (let van = 0; van < state.vanCount; van++) {
      const recorded = recordedVanWord(vanBytes, index * state.vanCount + van);
      if (recorded === vanWord(state, van)) continue;
      const message = `The file has ${vanRef(van)} ${describeVan(recorded)}; our simulation has it ${describeVan(vanWord(state, van))}.`;
      return { ...this.mismatch(message), unit: vanRef(van) };
    }
    return null;
  }

  private mismatch(message: string): Mismatch {
    return { tick: this.simulation.tick, unit: null, message };
  }
}
