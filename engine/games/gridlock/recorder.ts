import { SEATS } from "../../core/episode.ts";
import { notePolicy } from "../../core/provenance.ts";
import { inOriginalOrder, type Recorder } from "../../core/turn-loop.ts";
import { KEYFRAME_NOUN } from "./checker.ts";
import { episodeOf, NO_CHECKS, type GridlockEpisode } from "./episode.ts";
import { keyframeOf } from "./format/keyframes.ts";
import { outcome, resultsOf } from "./results.ts";
import { KEYFRAME_TICKS } from "./rules/config.ts";
import { GridlockSimulation } from "./rules/simulation.ts";
import { vanWords } from "./rules/vans.ts";
import type { GridlockDecision, GridlockTypes } from "./types.ts";

export class GridlockRecorder implements Recorder<GridlockTypes> {
  readonly noun = KEYFRAME_NOUN;
  readonly lastCheckDue: number;
  readonly episode: GridlockEpisode;
  readonly simulation: GridlockSimulation;
  /** Those of the turn just played, if anything follows them. */
  readonly headlines: string[] = [];
  private readonly original: GridlockEpisode;

  constructor(original: GridlockEpisode) {
    this.original = original;
    this.lastCheckDue = original.tickCount;
    const episode = (this.episode = episodeOf({ ...original, checks: NO_CHECKS, seatDepots: undefined }));
    this.simulation = new GridlockSimulation(episode);
    const vanCount = (Math.ceil(episode.tickCount / KEYFRAME_TICKS) + 1) * this.simulation.state.vanCount;
    episode.seal = undefined;
    episode.plans = this.simulation.schedule;
    episode.policies = SEATS.map(() => []);
    episode.clockEvents = original.clockEvents.filter(({ type }) => type === "budget_guard");
    episode.checks = { keyframes: [], vans: new Int32Array(vanCount), results: null };
  }

  decide(turn: number, decisions: GridlockDecision[]): void {
    const { plans, policies, clockEvents } = this.episode;
    this.headlines.length = 0;
    if (turn >= plans.length) return;
    plans[turn] = decisions.map(({ plan, source }) => ({ ...plan, source }));
    decisions.forEach(({ policy, failures }, seat) => {
      notePolicy(policies[seat], turn, policy);
      clockEvents.push(...failures);
    });
  }

  check(): "none" | "match" {
    const { tick, ended, state } = this.simulation;
    if (tick % KEYFRAME_TICKS !== 0 && !ended) return "none";
    const { keyframes, vans } = this.episode.checks;
    const words = vanWords(state);
    vans.set(words, keyframes.length * words.length);
    keyframes.push(keyframeOf(state, words));
    return "match";
  }

  finish(): string {
    const { episode, simulation } = this;
    episode.clockEvents = inOriginalOrder(episode.clockEvents, this.original.clockEvents, (event) =>
      event.type === "fallback" ? event.attempt : 0,
    );
    episode.checks.results = resultsOf(simulation);
    episode.recordedOutcome = outcome(simulation);
    return "the results";
  }
}
