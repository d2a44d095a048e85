/**
 * The fix search, by successive halving: many changes get one redraw each, and ever fewer get ever more.
 * What comes out is measured on redraws that played no part in choosing it.
 */
import { sum } from "es-toolkit";
import { SEAT_COUNT, SEATS } from "../../replay/episode.ts";
import { seatLink, sentences } from "../../text/phrases.ts";
import { counted, listOf, prose, signed, type Prose } from "../../text/prose.ts";
import { figuresCaveat, searchCaveat } from "../../whatif/caveats.ts";
import type { Fix, SearchOptions, SearchProgress } from "../../whatif/hindsight.ts";
import type { GridlockHistory } from "../types.ts";
import { candidateChanges } from "./candidates.ts";
import type { Change } from "./changes.ts";
import { effectsOf, gainOf, playPair, REDRAWS } from "./effects.ts";
import { reporting, type Rehearsal, type Scenario, type Work } from "./rehearsal.ts";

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

interface Trial {
  seat: number;
  scenario: Scenario;
  gains: number[];
}

type Finding = Fix & { trial: Trial; mean: number; isReal: boolean };

const meanGain = ({ gains }: Trial): number => sum(gains) / gains.length;

class Search {
  private readonly history: GridlockHistory;
  private readonly rehearsal: Rehearsal;
  private readonly options: SearchOptions;
  private readonly passes: number;
  private findings: Finding[] = [];
  private tried = 0;
  private spent = 0;
  private note: Prose = [];

  constructor(history: GridlockHistory, rehearsal: Rehearsal, options: SearchOptions) {
    this.history = history;
    this.rehearsal = rehearsal;
    this.options = options;
    this.passes = Math.max(1, Math.min(MOST_CHANGES, options.changes));
  }

  progress(done = Math.min(0.99, this.spent / WORK_BUDGET)): SearchProgress {
    const fixes = this.findings.map(({ edits, scores, text, effect }) => ({ edits, scores, text, effect }));
    return { done, fixes, note: this.note };
  }

  /** Each pass after the first tries adding one more change to the best fix so far. */
  *run(): Work<SearchProgress> {
    const { history, rehearsal, options } = this;
    const candidates = candidateChanges(history, options.seat === null ? SEATS : [options.seat]).filter(
      ({ edit }) => rehearsal.canForkAt(edit.turn),
    );
    const trialOf = (changes: Change[]): Trial => ({
      seat: changes[0].seat,
      scenario: rehearsal.scenario(changes, false),
      gains: [],
    });
    const laterBudget = WORK_BUDGET / (this.passes + 1);
    yield* this.pass(
      candidates.map((change) => trialOf([change])),
      2 * laterBudget,
      -Infinity,
    );
    for (let length = 1; length < this.passes; length++) {
      const best = this.findings.at(0);
      if (!best?.isReal || best.edits.length < length) break;
      const { seat, scenario } = best.trial;
      const additions = candidates.filter(
        (change) =>
          change.seat === seat &&
          change.lever !== null &&
          scenario.changes.every(({ lever }) => lever !== change.lever),
      );
      yield* this.pass(
        additions.map((change) => trialOf([...scenario.changes, change])),
        laterBudget,
        best.mean,
      );
    }
    this.note = this.conclusion();
    return this.progress(1);
  }

  private *pass(all: Trial[], budget: number, toBeat: number): Work<void> {
    let trials = all;
    let redraw = REDRAWS;
    for (const round of ROUNDS) {
      const entrants = this.affordable(trials, round, budget);
      if (entrants.length === 0) break;
      if (round === ROUNDS[0]) this.tried += entrants.length;
      this.note = prose`Trying ${counted(entrants.length, "change")} on ${counted(round.redraws, "redraw")} of the tie noise.`;
      for (const end = redraw + round.redraws; redraw < end; redraw++) {
        for (const trial of entrants)
          trial.gains.push(gainOf(yield* this.playPair(trial, redraw), trial.seat));
      }
      trials = entrants.toSorted((a, b) => meanGain(b) - meanGain(a));
    }
    const promising = trials.filter((trial) => meanGain(trial) > 0).filter(isFirstOfItsKind);
    this.note = prose`Retesting the best on ${REDRAWS} fresh redraws.`;
    for (const trial of this.affordable(promising.slice(0, MOST_FIXES), RETEST, budget))
      yield* this.retest(trial, toBeat);
  }

  private *retest(trial: Trial, toBeat: number): Work<void> {
    const { episode, outcome } = this.history;
    const { seat, scenario } = trial;
    const pairs = [];
    for (let redraw = 0; redraw < REDRAWS; redraw++) pairs.push(yield* this.playPair(trial, redraw));
    const effect = effectsOf(this.history, pairs)[seat];
    const { delivered: scores } = yield* this.rehearsal.play(scenario, null);
    const gain = scores[seat] - outcome.scores[seat];
    const isReal = effect.low > 0;
    if (effect.mean <= toBeat || !(isReal || (gain > 0 && !effect.detectable))) return;
    // Two edits can come to the same thing, such as a baseline and the one field of it that matters.
    if (
      this.findings.some(
        (other) =>
          other.trial.seat === seat && other.mean === effect.mean && String(other.scores) === String(scores),
      )
    )
      return;
    const text = sentences(
      prose`${seatLink(episode, seat)} delivers ${scores[seat]} on this seed, against ${outcome.scores[seat]} (${signed(gain)}).`,
      figuresCaveat(this.history),
    );
    const edits = scenario.changes.map(({ edit }) => edit);
    this.findings = [...this.findings, { edits, scores, text, effect, trial, mean: effect.mean, isReal }]
      .sort((a, b) => Number(b.isReal) - Number(a.isReal) || b.mean - a.mean)
      .slice(0, MOST_FIXES);
  }

  private playPair(trial: Trial, redraw: number) {
    this.spent += this.costOf(trial);
    return playPair(this.rehearsal, trial.scenario, redraw);
  }

  private costOf({ scenario }: Trial): number {
    const { tickCount, turnTicks, config } = this.history.episode;
    return (tickCount - scenario.turn * turnTicks) * (TICK_OVERHEAD + SEAT_COUNT * config.fleetSize);
  }

  private affordable(trials: Trial[], { redraws, share, fewest }: typeof RETEST, budget: number): Trial[] {
    let left = share * budget;
    return trials.filter((trial, place) => (left -= redraws * this.costOf(trial)) >= 0 || place < fewest);
  }

  private conclusion(): Prose {
    const { episode } = this.history;
    const helped = [...new Set(this.findings.filter(({ isReal }) => isReal).map(({ trial }) => trial.seat))];
    return sentences(
      prose`Tried ${counted(this.tried, "lasting change")}, with every other seat keeping its recorded plans.`,
      helped.length > 0
        ? prose`A gain for ${listOf(helped.map((seat) => seatLink(episode, seat)))} held on ${REDRAWS} fresh redraws of the tie noise.`
        : prose`There was no detectable effect: none gained more than the tie noise does.`,
      searchCaveat(this.history),
    );
  }
}

/** One change made at two turns, or with two values, is one idea. Only its best form is retested. */
function isFirstOfItsKind(trial: Trial, place: number, trials: Trial[]): boolean {
  const kindOf = ({ scenario }: Trial) =>
    scenario.changes
      .map(({ edit }) => edit.subject)
      .sort()
      .join();
  return trials.findIndex((other) => kindOf(other) === kindOf(trial)) === place;
}

export function* searchFixes(
  history: GridlockHistory,
  rehearsal: Rehearsal,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const { episode } = history;
  const hopeless = (why: string): SearchProgress => ({ done: 1, fixes: [], note: [why] });
  if (episode.ending.reason === "fault")
    return hopeless("The game scored every seat 0 after a fault, which no plan changes.");
  if (episode.plans.length === 0) return hopeless("This episode has no plans to change.");
  if (!rehearsal.canForkAt(0))
    return hopeless("This replay fails its first check, so there is nothing to fork from.");
  const search = new Search(history, rehearsal, options);
  return yield* reporting(search.run(), () => search.progress());
}
