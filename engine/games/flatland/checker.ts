import type { Checker, Mismatch } from "../../core/verification.ts";
import { compareResults } from "../../core/difference.ts";
import { SEAT_COUNT } from "../../core/episode.ts";
import type { FlatlandEpisode } from "./episode.ts";
import { playerResults, worldResults } from "./results.ts";
import { hashText } from "./rules/hash.ts";
import type { FlatlandSimulation } from "./rules/simulation.ts";

type Comparable = ReturnType<typeof worldResults> & ReturnType<typeof playerResults>;

/** The rest of the results is what only the server knew. */
const RESULT_WORDS: Record<keyof Comparable, string> = {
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
  names: "player's name",
  aliases: "alias",
  winner: "winner",
  policyKinds: "kind of policy",
  crossPlay: "mix of models and baselines",
  llmTurns: "turns by a model",
  fallbackTurns: "turns by the fallback",
};

export const hasHash = (hashes: Int32Array, tick: number): boolean =>
  2 * tick < hashes.length && (hashes[2 * tick] | hashes[2 * tick + 1]) !== 0;

export const HASH_NOUN: Checker["noun"] = ["hash", "hashes"];

/** The tick that a fault broke off has no hash. */
export const lastHashDue = ({ stop }: FlatlandEpisode, { tick }: FlatlandSimulation): number =>
  stop?.rule === "fault" && tick === stop.tick ? Math.max(0, tick - 1) : tick;

/** Compares every recorded hash, and each field of the results that the rest of the file determines. */
export class FlatlandChecker implements Checker {
  readonly noun = HASH_NOUN;
  private readonly episode: FlatlandEpisode;
  private readonly simulation: FlatlandSimulation;

  constructor(episode: FlatlandEpisode, simulation: FlatlandSimulation) {
    this.episode = episode;
    this.simulation = simulation;
  }

  get lastCheckDue(): number {
    return lastHashDue(this.episode, this.simulation);
  }

  check(): "none" | "match" | Mismatch {
    const { hashes } = this.episode;
    const { tick, state } = this.simulation;
    if (!hasHash(hashes, tick)) return "none";
    if (hashes[2 * tick] === state.hash[0] && hashes[2 * tick + 1] === state.hash[1]) return "match";
    const recorded = hashText(hashes[2 * tick], hashes[2 * tick + 1]);
    const message = `The file's hash of tick ${tick} is ${recorded}, and ours is ${this.simulation.hash}.`;
    return { tick, unit: null, message, hashOnly: true };
  }

  finish(): string | null | Mismatch {
    const { hashes, results, directives } = this.episode;
    const lastTick = this.simulation.tick;
    for (let tick = lastTick + 1; 2 * tick < hashes.length; tick++) {
      if (!hasHash(hashes, tick)) continue;
      const message = `The file has a hash of tick ${tick}, but our simulation ends at tick ${lastTick}.`;
      return { tick, unit: null, message };
    }
    const ours: Partial<Comparable> = { ...worldResults(this.simulation), ...playerResults(this.episode) };
    // Chats are optional, and turns cannot be counted without all of them.
    if (directives.length < SEAT_COUNT * ours.turnsPlayed!) ours.llmTurns = ours.fallbackTurns = undefined;
    return compareResults(this.episode, lastTick, RESULT_WORDS, results, ours);
  }
}
