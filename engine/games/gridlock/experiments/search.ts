/**
 * The fix search, by successive halving: many changes get one redraw each, and ever fewer get ever more.
 * What comes out is measured on redraws that played no part in choosing it.
 */
import { sum } from "es-toolkit";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { reporting, type Work } from "../../../core/work.ts";
import { seatLink, sentences } from "../../../text/phrases.ts";
import { counted, listOf, prose, signed, type Prose } from "../../../text/prose.ts";
import {
  figuresCaveat,
  searchCaveat,
  type Fix,
  type SearchOptions,
  type SearchProgress,
} from "../../../core/experiments.ts";
import type { GridlockReplay } from "../types.ts";
import { candidateChanges } from "./candidates.ts";
import type { PlanEdit } from "./changes.ts";
import { effectsOf, gainOf, playPair, REDRAWS } from "./effects.ts";
import { scenarioOf, type Trials, type Scenario } from "./trials.ts";

/** Work is counted and not timed, so a search always gives one answer. This is about 500 default episodes. */
const WORK_BUDGET = 720_000_000;
/** What a tick costs with no vans at all, in vans. */
const TICK_OVERHEAD = 100;
/** Each round's redraws, and its share of the budget. The rest of it goes on the retest. */
const ROUNDS = [
  { redraws: 1, share: 0.35, fewest: 8 },
  { redraws: 3, share: 0.25, fewest: 3 },
  { redraws: 8, share: 0.2, fewest: 0 },
];
const RETEST = { redraws: REDRAWS, share: 0.2, fewest: 1 };
const MOST_FIXES = 5;
const MOST_CHANGES = 4;

interface Candidate {
  seat: number;
  scenario: Scenario;
  gains: number[];
}

type Finding = Fix & { candidate: Candidate; mean: number; isReal: boolean };

const meanGain = ({ gains }: Candidate): number => sum(gains) / gains.length;

class Search {
  private readonly replay: GridlockReplay;
  private readonly trials: Trials;
  private readonly options: SearchOptions;
  private readonly passes: number;
  private findings: Finding[] = [];
  private tried = 0;
  private spent = 0;
  private note: Prose = [];

  constructor(replay: GridlockReplay, trials: Trials, options: SearchOptions) {
    this.replay = replay;
    this.trials = trials;
    this.options = options;
    this.passes = Math.max(1, Math.min(MOST_CHANGES, options.changes));
  }

  progress(done = Math.min(0.99, this.spent / WORK_BUDGET)): SearchProgress {
    const fixes = this.findings.map(({ edits, scores, text, effect }) => ({ edits, scores, text, effect }));
    return { done, fixes, note: this.note };
  }

  /** Each pass after the first tries adding one more change to the best fix so far. */
  *run(): Work<SearchProgress> {
    const { replay, options } = this;
    const singles = candidateChanges(replay, options.seat === null ? SEATS : [options.seat]).filter(
      ({ edit }) => replay.canForkAt(edit.turn),
    );
    const candidateOf = (changes: PlanEdit[]): Candidate => ({
      seat: changes[0].seat,
      scenario: scenarioOf(changes),
      gains: [],
    });
    const laterBudget = WORK_BUDGET / (this.passes + 1);
    yield* this.pass(
      singles.map((change) => candidateOf([change])),
      2 * laterBudget,
      -Infinity,
    );
    for (let length = 1; length < this.passes; length++) {
      const best = this.findings.at(0);
      if (!best?.isReal || best.edits.length < length) break;
      const { seat, scenario } = best.candidate;
      const additions = singles.filter(
        (change) =>
          change.seat === seat &&
          change.lever !== null &&
          scenario.changes.every(({ lever }) => lever !== change.lever),
      );
      yield* this.pass(
        additions.map((change) => candidateOf([...scenario.changes, change])),
        laterBudget,
        best.mean,
      );
    }
    this.note = this.conclusion();
    return this.progress(1);
  }

  private *pass(all: Candidate[], budget: number, toBeat: number): Work<void> {
    let candidates = all;
    let redraw = REDRAWS;
    for (const round of ROUNDS) {
      const entrants = this.affordable(candidates, round, budget);
      if (entrants.length === 0) break;
      if (round === ROUNDS[0]) this.tried += entrants.length;
      this.note = prose`Trying ${counted(entrants.length, "change")} on ${counted(round.redraws, "redraw")} of the tie noise.`;
      for (const end = redraw + round.redraws; redraw < end; redraw++) {
        for (const candidate of entrants)
          candidate.gains.push(gainOf(yield* this.playPair(candidate, redraw), candidate.seat));
      }
      candidates = entrants.toSorted((a, b) => meanGain(b) - meanGain(a));
    }
    const promising = candidates.filter((candidate) => meanGain(candidate) > 0).filter(isFirstOfItsKind);
    this.note = prose`Retesting the best on ${REDRAWS} fresh redraws.`;
    for (const candidate of this.affordable(promising.slice(0, MOST_FIXES), RETEST, budget))
      yield* this.retest(candidate, toBeat);
  }

  private *retest(candidate: Candidate, toBeat: number): Work<void> {
    const { episode, outcome } = this.replay;
    const { seat, scenario } = candidate;
    const pairs = [];
    for (let redraw = 0; redraw < REDRAWS; redraw++) pairs.push(yield* this.playPair(candidate, redraw));
    const effect = effectsOf(this.replay, pairs)[seat];
    const { delivered: scores } = yield* this.trials.play(scenario, null);
    const gain = scores[seat] - outcome.scores[seat];
    const isReal = effect.low > 0;
    if (effect.mean <= toBeat || !(isReal || (gain > 0 && !effect.detectable))) return;
    // Two edits can come to the same thing, such as a baseline and the one field of it that matters.
    if (
      this.findings.some(
        (other) =>
          other.candidate.seat === seat &&
          other.mean === effect.mean &&
          String(other.scores) === String(scores),
      )
    )
      return;
    const text = sentences(
      prose`${seatLink(episode, seat)} delivers ${scores[seat]} on this seed, against ${outcome.scores[seat]} (${signed(gain)}).`,
      figuresCaveat(this.replay),
    );
    const edits = scenario.changes.map(({ edit }) => edit);
    this.findings = [...this.findings, { edits, scores, text, effect, candidate, mean: effect.mean, isReal }]
      .sort((a, b) => Number(b.isReal) - Number(a.isReal) || b.mean - a.mean)
      .slice(0, MOST_FIXES);
  }

  private playPair(candidate: Candidate, redraw: number) {
    this.spent += this.costOf(candidate);
    return playPair(this.trials, candidate.scenario, redraw);
  }

  private costOf({ scenario }: Candidate): number {
    const { tickCount, turnTicks, config } = this.replay.episode;
    return (tickCount - scenario.turn * turnTicks) * (TICK_OVERHEAD + SEAT_COUNT * config.fleetSize);
  }

  private affordable(
    candidates: Candidate[],
    { redraws, share, fewest }: typeof RETEST,
    budget: number,
  ): Candidate[] {
    let left = share * budget;
    return candidates.filter(
      (candidate, place) => (left -= redraws * this.costOf(candidate)) >= 0 || place < fewest,
    );
  }

  private conclusion(): Prose {
    const { episode } = this.replay;
    const helped = [
      ...new Set(this.findings.filter(({ isReal }) => isReal).map(({ candidate }) => candidate.seat)),
    ];
    return sentences(
      prose`Tried ${counted(this.tried, "lasting change")}, with every other seat keeping its recorded plans.`,
      helped.length > 0
        ? prose`A gain for ${listOf(helped.map((seat) => seatLink(episode, seat)))} held on ${REDRAWS} fresh redraws of the tie noise.`
        : prose`There was no detectable effect: none gained more than the tie noise does.`,
      searchCaveat(this.replay),
    );
  }
}

/** One change made at two turns, or with two values, is one idea. Only its best form is retested. */
function isFirstOfItsKind(candidate: Candidate, place: number, candidates: Candidate[]): boolean {
  const kindOf = ({ scenario }: Candidate) =>
    scenario.changes
      .map(({ edit }) => edit.subject)
      .sort()
      .join();
  return candidates.findIndex((other) => kindOf(other) === kindOf(candidate)) === place;
}

export function* searchFixes(
  replay: GridlockReplay,
  trials: Trials,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const { episode } = replay;
  const hopeless = (why: string): SearchProgress => ({ done: 1, fixes: [], note: [why] });
  if (episode.ending.reason === "fault")
    return hopeless("The game scored every seat 0 after a fault, which no plan changes.");
  if (episode.plans.length === 0) return hopeless("This episode has no plans to change.");
  if (!replay.canForkAt(0))
    return hopeless("This replay fails its first check, so there is nothing to fork from.");
  const search = new Search(replay, trials, options);
  return yield* reporting(search.run(), () => search.progress());
}
