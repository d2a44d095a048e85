import type { Checker, Mismatch } from "../../core/checker.ts";
import { difference } from "../../core/difference.ts";
import type { FlatlandEpisode } from "./episode.ts";
import { worldResults } from "./results.ts";
import { hashText } from "./rules/hash.ts";
import type { FlatlandSimulation } from "./rules/simulation.ts";

const RESULT_WORDS: Record<keyof ReturnType<typeof worldResults>, string> = {
  scores: "score",
  win: "win",
  reason: "reason for ending",
  endRule: "end rule",
  fleetOnTime: "number of trains on time",
  parOnTime: "par",
  arrivedTotal: "number of arrivals",
  onTime: "trains on time",
  arrived: "arrivals",
  latenessTicks: "ticks of lateness",
  stranded: "number of stranded trains",
  deadlockedTrains: "number of deadlocked trains",
  deadlocks: "number of deadlocks",
  deadlockTicks: "ticks of deadlock",
  jams: "number of jams",
  jamTicks: "ticks of jam",
  longestJamTicks: "length of the longest jam",
  malfunctions: "number of breakdowns",
  malfunctionTicks: "ticks of breakdown",
  finalTick: "last tick",
  turnsPlayed: "number of turns",
  seed: "seed",
  network: "network",
};

export const hasHash = (hashes: Int32Array, tick: number): boolean =>
  2 * tick < hashes.length && (hashes[2 * tick] | hashes[2 * tick + 1]) !== 0;

/** Compares every recorded hash, and each figure of the results that the world determines. */
export class FlatlandChecker implements Checker {
  readonly noun: Checker["noun"] = ["hash", "hashes"];
  private readonly episode: FlatlandEpisode;
  private readonly simulation: FlatlandSimulation;

  constructor(episode: FlatlandEpisode, simulation: FlatlandSimulation) {
    this.episode = episode;
    this.simulation = simulation;
  }

  check(): "none" | "match" | Mismatch {
    const { hashes } = this.episode;
    const { tick, state } = this.simulation;
    if (!hasHash(hashes, tick)) return "none";
    if (hashes[2 * tick] === state.hash[0] && hashes[2 * tick + 1] === state.hash[1]) return "match";
    const recorded = hashText(hashes[2 * tick], hashes[2 * tick + 1]);
    const message = `The file's hash of tick ${tick} is ${recorded}, and ours is ${this.simulation.hash}.`;
    return { tick, unit: null, message };
  }

  finish(): "none" | "match" | Mismatch {
    const { hashes, results } = this.episode;
    const lastTick = this.simulation.tick;
    for (let tick = lastTick + 1; 2 * tick < hashes.length; tick++) {
      if (!hasHash(hashes, tick)) continue;
      const message = `The file has a hash of tick ${tick}, but our simulation ends at tick ${lastTick}.`;
      return { tick, unit: null, message };
    }
    if (!results) return "none";
    const ours = worldResults(this.simulation);
    for (const key of Object.keys(ours) as (keyof typeof ours)[]) {
      if (results[key] === undefined) continue;
      const message = difference(this.episode, RESULT_WORDS[key], results[key], ours[key]);
      if (message) return { tick: lastTick, unit: null, message };
    }
    return "match";
  }
}
