/**
 * Picks the best of many changes by successive halving: each is played once as the episode went, and ever
 * fewer get ever more redraws of the tie noise. The winners are measured on redraws that did not choose them.
 */
import { mean, range, uniqBy } from "es-toolkit";
import { SEAT_COUNT } from "../../../core/episode.ts";
import type { Effect } from "../../../core/experiments.ts";
import type { Work } from "../../../core/work.ts";
import type { GridlockReplay } from "../types.ts";
import type { PlanEdit } from "./changes.ts";
import { effectsOf, gainOf, measuring, playPairs, REDRAWS } from "./effects.ts";
import { scenarioOf, rerunsOf, type RunSpec, type Run, type Reruns } from "./reruns.ts";

/** Work is counted and not timed, so a race always has one result. Its unit is a default episode. */
const DEFAULT_EPISODE_WORK = 1_440_000;
/** What a tick costs with no vans at all, in vans. */
const TICK_OVERHEAD = 100;
const REDRAWS_BY_ROUND = [1, 2, 4, 8, 16];
/** Halving stops here, to leave a choice for the measuring. */
const FINALISTS = 6;

export interface Candidate {
  seat: number;
  changes: PlanEdit[];
  /** The turn from which its noise is redrawn in the race. Candidates that share one share their unchanged runs. */
  turn: number;
  /** With the episode's own noise, once that has been played. */
  exact?: Run;
  gains: number[];
}

export interface Measurement extends Required<Candidate> {
  /** With the episode's own noise. */
  gain: number;
  /** Over fresh redraws, which `gains` now holds. */
  effect: Effect;
}

export const candidateOf = (changes: PlanEdit[], turn: number): Candidate => ({
  seat: changes[0].seat,
  changes,
  turn,
  gains: [],
});

/** One change made at two turns, or with two values, is one idea. */
const ideaOf = ({ changes }: Candidate): string => String(changes.map(({ edit }) => edit.subject).sort());

const ranked = (candidates: Candidate[]): Candidate[] =>
  candidates.toSorted((a, b) => mean(b.gains) - mean(a.gains));

export class Race {
  /** In default episodes, leaving out the unchanged runs. */
  spent = 0;
  private readonly replay: GridlockReplay;
  private readonly reruns: Reruns;

  constructor(replay: GridlockReplay) {
    this.replay = replay;
    this.reruns = rerunsOf(replay);
  }

  /** Plays as many as the budget allows with the episode's own noise, and gives those. */
  *survey(candidates: Candidate[], budget: number, fewest: number): Work<Required<Candidate>[]> {
    const field = this.affordable(candidates, 1, budget, fewest);
    return (yield* this.playExactly(field)).map((exact, index) => ({
      ...field[index],
      exact,
      gains: [this.gainIn(exact, field[index].seat)],
    }));
  }

  /** Gives the best form of each idea, best first. */
  *narrow(candidates: Candidate[], budget: number): Work<Candidate[]> {
    const end = this.spent + budget;
    let field = ranked(candidates);
    let [redraw, most] = [REDRAWS, field.length];
    for (const [round, redraws] of REDRAWS_BY_ROUND.entries()) {
      const share = (end - this.spent) / Math.max(1, REDRAWS_BY_ROUND.length - round - 2);
      const entrants = this.affordable(field.slice(0, most), redraws, share, 0);
      if (entrants.length < 2) break;
      const specs = range(redraw, (redraw += redraws)).flatMap((redraw) =>
        entrants.map(({ changes, turn }) => ({ ...scenarioOf(changes), turn, redraw })),
      );
      for (const [index, pair] of (yield* playPairs(this.reruns, specs, this.charge)).entries()) {
        const { seat, gains } = entrants[index % entrants.length];
        gains.push(gainOf(pair, seat));
      }
      field = [...ranked(entrants), ...field.slice(entrants.length)];
      most = Math.max(FINALISTS, Math.ceil(entrants.length / 2));
    }
    return uniqBy(field, ideaOf);
  }

  /** Those that it is worth measuring, as far as the budget goes. */
  finalists(field: Candidate[], leastGain: number, budget: number): Candidate[] {
    const promising = field.filter(({ gains }) => mean(gains) > leastGain).slice(0, FINALISTS);
    return this.affordable(promising, REDRAWS, budget, 1);
  }

  /** On the very redraws that measure a what-if, so that anyone who makes the edits gets the same figures. */
  *measure(candidate: Candidate): Work<Measurement> {
    const { replay } = this;
    const { seat, changes } = candidate;
    const exact = candidate.exact ?? (yield* this.playExactly([candidate]))[0];
    const pairs = yield* playPairs(this.reruns, measuring(scenarioOf(changes)), this.charge);
    const gains = pairs.map((pair) => gainOf(pair, seat));
    return {
      ...candidate,
      exact,
      gains,
      gain: this.gainIn(exact, seat),
      effect: effectsOf(replay, pairs)[seat],
    };
  }

  private playExactly(candidates: Candidate[]): Work<Run[]> {
    const specs = candidates.map(({ changes }) => ({ ...scenarioOf(changes), redraw: null }));
    return this.reruns.playAll(specs, this.charge);
  }

  private readonly charge = ({ changes, turn }: RunSpec): void => {
    if (changes.length > 0) this.spent += this.costFrom(turn);
  };

  private gainIn({ delivered }: Run, seat: number): number {
    return delivered[seat] - this.replay.outcome.scores[seat];
  }

  private costFrom(turn: number): number {
    const { tickCount, turnTicks, config } = this.replay.episode;
    const tickWork = TICK_OVERHEAD + SEAT_COUNT * config.fleetSize;
    // A small episode is not played more often just because there is time.
    return (
      ((tickCount - turn * turnTicks) * tickWork) / Math.min(DEFAULT_EPISODE_WORK, 2 * tickCount * tickWork)
    );
  }

  private affordable(candidates: Candidate[], runs: number, budget: number, fewest: number): Candidate[] {
    let left = budget;
    return candidates.filter(
      ({ turn }, place) => (left -= runs * this.costFrom(turn)) >= 0 || place < fewest,
    );
  }
}

/** Why no change can be tried on a replay, if none can. */
export function obstacleOf(replay: GridlockReplay, turn: number): string | null {
  const { ending, plans } = replay.episode;
  if (ending.reason === "fault") return "The game scored every seat 0 after a fault, which no plan changes.";
  if (plans.length === 0) return "This episode has no plans to change.";
  if (!plans[turn]) return `This episode has no turn ${turn}.`;
  return replay.canForkAt(turn)
    ? null
    : `This replay fails a check before turn ${turn} starts, so there is nothing to fork from.`;
}
