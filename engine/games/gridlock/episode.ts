import { SEATS, type Episode, type Outcome, type Seat, type PolicyStart } from "../../core/episode.ts";
import { notePolicy } from "../../core/provenance.ts";
import { checkWork } from "./limits.ts";
import { baselineThatSigned } from "./rules/baselines.ts";
import { variantOf, type Config } from "./rules/config.ts";
import type { Plan } from "./rules/plan.ts";
import { dealDepots } from "./rules/setup.ts";

export const ALIASES = ["Carbon", "Oxygen", "Germanium", "Silicon"];
export const DEPOT_COLOURS = ["#e07a3f", "#4a8fe7", "#5fbf6a", "#f2c14e"];

/** Under the file's own keys: tick, digest, deliveries, vans on the road, backlogs and jam index. */
export interface Keyframe {
  t: number;
  d: number;
  del: number[];
  road: number[];
  back: number[];
  jam: number;
}

/** The two events that no simulation can re-derive. */
export type ClockEvent =
  | { type: "budget_guard"; t: number; turn: number; remaining_s: number }
  | {
      type: "fallback";
      t: number;
      turn: number;
      seat: number;
      attempt: number;
      cause: string;
      detail: string;
    };

export interface Ending {
  reason: string;
  rule: string;
}

/** What a file recorded about its own play. */
export interface Checks {
  keyframes: Keyframe[];
  /** A word for each van (see `vanWords`), keyframe after keyframe. May be empty. */
  vans: Int32Array;
  /** The known keys of the file's results, in the game's order. */
  results: ({ scores?: number[]; win?: boolean[] } & Record<string, unknown>) | null;
}

export const NO_CHECKS: Checks = { keyframes: [], vans: new Int32Array(0), results: null };

/** What must be told to make an episode. The rest follows from it. */
interface EpisodeParts {
  seed: bigint;
  config: Config;
  /** By depot. Releases of the game differ in these. */
  depotAliases: string[];
  players: Omit<Seat, "alias">[];
  tickCount: number;
  /** By turn, then seat. */
  plans: Plan[][];
  clockEvents: ClockEvent[];
  ending: Ending;
  checks: Checks;
  /** As the file has them. Left out, they are dealt from the seed. */
  seatDepots?: number[];
}

export interface GridlockEpisode extends Episode, EpisodeParts {
  game: "gridlock";
  seatDepots: number[];
}

export const FULL_TIME: Ending = { reason: "complete", rule: "full_time" };

const ENDING_SENTENCES = new Map([
  ["full_time", "The episode ran its full length."],
  ["wall_clock", "The wall-clock budget ran out, which cut the episode short."],
  ["sim_fault", "The game stopped on an internal fault, and scored every seat 0."],
  ["host_error", "An error in the game's host stopped the episode."],
  ["runtime_failure", "The game failed while it was running."],
  ["interrupted_or_unresolved", "The episode was interrupted."],
]);

export function outcomeOf(scores: number[], { rule }: Ending): Outcome {
  const wins = scores.map((score, seat) => scores.every((other, rival) => rival === seat || other < score));
  return { scores, wins, endRule: rule, ending: ENDING_SENTENCES.get(rule) ?? "The episode was cut short." };
}

/** Throws `InputError` if it would be too much work to play. */
export function episodeOf(parts: EpisodeParts): GridlockEpisode {
  const { config, checks, ending, tickCount, seatDepots = dealDepots(parts.seed) } = parts;
  checkWork(config, tickCount);
  const scores = checks.results?.scores;
  return {
    madeBy: "game",
    whatIf: null,
    withoutTalk: false,
    policies: SEATS.map((seat) => signedPolicies(parts.plans, seat)),
    ...parts,
    game: "gridlock",
    map: "gridcity",
    variant: variantOf(config),
    seatDepots,
    seats: parts.players.map((player, seat) => ({ alias: parts.depotAliases[seatDepots[seat]], ...player })),
    turnTicks: config.turnTicks,
    plannedTicks: Math.max(config.episodeTicks, tickCount),
    recordedTicks: tickCount,
    recordedOutcome: scores ? outcomeOf(scores, ending) : null,
  };
}

/** A recording does not name the baseline in a seat, but each baseline signs its plans. */
function signedPolicies(plans: Plan[][], seat: number): PolicyStart[] {
  const starts: PolicyStart[] = [];
  plans.forEach(({ [seat]: plan }, turn) => {
    if (plan.source !== "fallback")
      notePolicy(starts, turn, plan.source === "llm" ? null : baselineThatSigned(plan));
  });
  return starts;
}
