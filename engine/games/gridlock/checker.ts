import type { Checker, Mismatch } from "../../core/verification.ts";
import { compareResults, difference } from "../../core/difference.ts";
import type { GridlockEpisode, Keyframe } from "./episode.ts";
import { keyframeOf, unpackVan } from "./format/keyframes.ts";
import { laneName, vanRef } from "./refs.ts";
import { resultsOf } from "./results.ts";
import { LANE_COUNT, NONE } from "./rules/city.ts";
import { digestText } from "./rules/digest.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";
import { vanWords } from "./rules/vans.ts";

/** The results that the rest of the file determines. The others are the wall clock's doings. */
const RESULT_WORDS = {
  scores: "score",
  win: "win",
  delivered: "deliveries",
  total_delivered: "total of deliveries",
  orders_created: "orders",
  backlog_final: "final backlog",
  mean_trip_seconds: "mean trip in seconds",
  stalled_vehicle_seconds: "seconds stalled",
  own_stall_pct: "percentage of moves blocked",
  jam_index_mean: "mean jam index",
  jam_index_peak: "peak jam index",
  gridlock_events: "number of gridlock events",
  final_tick: "last tick",
  final_turn: "last turn",
  winner: "winning seat",
  seed: "seed",
  names: "player's name",
  aliases: "alias",
  colours: "colour",
  depots: "depot",
  vans: "number of vans",
  policy_kinds: "kind of policy",
  turns_llm: "turns by a model",
  fallback_turns: "turns by the fallback",
};

export const KEYFRAME_NOUN: Checker["noun"] = ["keyframe", "keyframes"];

const VAN_STATE_WORDS = ["docked", "loaded", "empty", "stalled"];

function describeVan(word: number): string {
  const { lane, cell, state } = unpackVan(word);
  const condition = VAN_STATE_WORDS[state] ?? `in state ${state}`;
  if (lane === NONE) return `${condition} in its depot${cell === 0 ? "" : `, in cell ${cell}`}`;
  return `${condition} in cell ${cell} of ${lane >= 0 && lane < LANE_COUNT ? laneName(lane) : "a lane that does not exist"}`;
}

function compareFigures(episode: GridlockEpisode, recorded: Keyframe, ours: Keyframe): string | null {
  return (
    difference(episode, "deliveries", recorded.del, ours.del) ??
    difference(episode, "vans on the road", recorded.road, ours.road) ??
    difference(episode, "backlog", recorded.back, ours.back) ??
    difference(episode, "jam index", recorded.jam, ours.jam)
  );
}

export class GridlockChecker implements Checker {
  readonly noun = KEYFRAME_NOUN;
  readonly lastCheckDue: number;
  private readonly episode: GridlockEpisode;
  private readonly simulation: GridlockSimulation;
  private next = 0;
  private nextTick: number;

  constructor(episode: GridlockEpisode, simulation: GridlockSimulation) {
    this.episode = episode;
    this.simulation = simulation;
    this.lastCheckDue = episode.tickCount;
    this.nextTick = episode.checks.keyframes.at(0)?.t ?? NONE;
  }

  check(): "none" | "match" | Mismatch {
    const { tick, state } = this.simulation;
    const depots =
      tick === 0 && difference(this.episode, "depot", this.episode.seatDepots, state.setup.depots);
    if (depots) return this.mismatch(depots);
    return tick === this.nextTick ? this.compareKeyframe() : "none";
  }

  finish(): string | null | Mismatch {
    if (this.nextTick !== NONE) {
      return this.mismatch(
        `The file has a keyframe at tick ${this.nextTick}, after the episode's last tick.`,
      );
    }
    const { episode, simulation } = this;
    const ours: Partial<ReturnType<typeof resultsOf>> = resultsOf(simulation);
    // A plan need not say where it came from, and turns cannot then be counted.
    if (episode.plans.flat().some(({ source }) => !source)) ours.turns_llm = ours.fallback_turns = undefined;
    return compareResults(episode, simulation.tick, RESULT_WORDS, episode.checks.results, ours);
  }

  private compareKeyframe(): "match" | Mismatch {
    const { keyframes } = this.episode.checks;
    const index = this.next++;
    this.nextTick = keyframes.at(this.next)?.t ?? NONE;
    const vans = vanWords(this.simulation.state);
    const [recorded, ours] = [keyframes[index], keyframeOf(this.simulation.state, vans)];
    const figures = compareFigures(this.episode, recorded, ours);
    const plain = this.compareVans(index, vans) ?? (figures && this.mismatch(figures));
    if (plain || recorded.d === ours.d) return plain || "match";
    const message = `The file has digest ${digestText(recorded.d)}; our simulation has ${digestText(ours.d)}.`;
    return { ...this.mismatch(message), hashOnly: true };
  }

  private compareVans(index: number, ours: Int32Array): Mismatch | null {
    const recorded = this.episode.checks.vans.subarray(index * ours.length, (index + 1) * ours.length);
    let van = 0;
    while (van < recorded.length && recorded[van] === ours[van]) van++;
    if (van === recorded.length) return null;
    const message = `The file has ${vanRef(van)} ${describeVan(recorded[van])}; our simulation has it ${describeVan(ours[van])}.`;
    return { ...this.mismatch(message), unit: vanRef(van) };
  }

  private mismatch(message: string): Mismatch {
    return { tick: this.simulation.tick, unit: null, message };
  }
}
