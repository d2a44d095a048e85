/** The fix search: a race of single changes, and then of additions to the best. */
import { range, sum } from "es-toolkit";
import { meanInterval } from "../../../analysis/interval.ts";
import { formatEdit } from "../../../core/edit.ts";
import { SEATS } from "../../../core/episode.ts";
import {
  figuresCaveat,
  searchCaveat,
  type Dial,
  type Fix,
  type SearchOptions,
  type SearchProgress,
} from "../../../core/experiments.ts";
import { reporting, type Work } from "../../../core/work.ts";
import { seatsAmong } from "../../../core/seats.ts";
import { seatLink, sentences } from "../../../text/phrases.ts";
import { counted, prose, signed, type Prose } from "../../../text/prose.ts";
import { seatList } from "../words.ts";
import type { GridlockReplay } from "../types.ts";
import { changesToTry, lastTurnOnSchedule, laterTurns, narrowedTo, turnsFrom } from "./candidates.ts";
import { dialsOf } from "./dials.ts";
import { REDRAWS } from "./effects.ts";
import { candidateOf, obstacleOf, Race, type Candidate, type Measurement } from "./race.ts";
import { scenarioOf, rerunsOf } from "./reruns.ts";

/** In default episodes: for the single changes, and for each change that is added. */
const BUDGETS = { survey: 100, later: 10, narrow: 80, measure: 50 };
const ADDITION_BUDGETS = { survey: 25, narrow: 25 };
/** However heavy the episode, this many changes are tried. */
const FEWEST_TRIED = 8;
/** Enough to tell a large effect from noise. */
const NOISE_REDRAWS = 8;
const MOST_FIXES = 5;

const holds = ({ effect }: Measurement): boolean => effect.low > 0;

class Search {
  private readonly replay: GridlockReplay;
  private readonly options: SearchOptions;
  private readonly race: Race;
  private measurements: Measurement[] = [];
  private fixes: Fix[] = [];
  private dials: Dial[] = [];
  private tried = 0;
  private note: Prose = [];

  constructor(replay: GridlockReplay, options: SearchOptions) {
    this.replay = replay;
    this.options = options;
    this.race = new Race(replay);
  }

  progress(done?: number): SearchProgress {
    const { fixes, dials, note, race, options } = this;
    const expected =
      sum(Object.values(BUDGETS)) + (options.changes - 1) * sum(Object.values(ADDITION_BUDGETS));
    return { done: done ?? Math.min(0.99, race.spent / expected), fixes, dials, note };
  }

  *run(): Work<SearchProgress> {
    yield* this.raceSingles();
    let best = this.measurements.at(0);
    while (best && holds(best) && best.changes.length < this.options.changes) {
      const better = yield* this.addTo(best);
      if (!better) break;
      this.keep((best = better));
    }
    this.note = this.conclusion(best);
    return this.progress(1);
  }

  private turnsFrom(turn: number): number[] {
    return this.options.turn === undefined ? turnsFrom(this.replay, turn) : [turn];
  }

  private *raceSingles(): Work<void> {
    const { replay, race, options } = this;
    const seats = seatsAmong(options.seat);
    const first = options.turn ?? 0;
    const candidates = (turn: number, among = seats) =>
      changesToTry(replay, among, () => this.turnsFrom(turn)).map((change) => candidateOf([change], turn));

    this.note = ["Trying each dial on this seed."];
    const all = candidates(first);
    const surveyed = yield* race.survey(all, BUDGETS.survey, FEWEST_TRIED);
    const unchanged = yield* rerunsOf(replay).playAll(
      [null, ...range(NOISE_REDRAWS)].map((redraw) => ({ ...scenarioOf([]), turn: first, redraw })),
    );
    const evidence = { surveyed, unchanged, measurements: [] as Measurement[] };
    this.dials = dialsOf(replay, evidence);
    this.tried = surveyed.length;

    const matters = ({ exact }: Required<Candidate>) => exact.digest !== evidence.unchanged[0].digest;
    let field: Candidate[] = surveyed.filter(matters);
    if (options.turn === undefined) {
      const starts = SEATS.map((seat) => lastTurnOnSchedule(replay, seat));
      field = field.flatMap((candidate) => this.putOff(candidate, starts[candidate.seat]));
      const behind = seats.filter((seat) => starts[seat] === 0);
      const later = laterTurns(replay).flatMap((turn) => candidates(turn, behind));
      const isNew = ({ changes: [{ edit }] }: Candidate) =>
        !all.some(({ changes }) => formatEdit(changes[0].edit) === formatEdit(edit));
      const more = yield* race.survey(later.filter(isNew), BUDGETS.later, 0);
      this.tried += more.length;
      field.push(...more.filter(matters));
    }

    this.note = prose`Racing ${counted(field.length, "change")} on redraws of the tie noise.`;
    const finalists = race.finalists(yield* race.narrow(field, BUDGETS.narrow), 0, BUDGETS.measure);
    this.note = prose`Measuring the best on ${REDRAWS} fresh redraws.`;
    for (const finalist of finalists) {
      const measurement = yield* race.measure(finalist);
      evidence.measurements.push(measurement);
      this.dials = dialsOf(replay, evidence);
      if (holds(measurement) || (measurement.gain > 0 && !measurement.effect.detectable))
        this.keep(measurement);
    }
  }

  /** The same change from about a later turn. What it gained from the start still counts towards its rank. */
  private putOff(candidate: Candidate, start: number): Candidate[] {
    if (start === 0) return [candidate];
    return [start, start + 1].flatMap((turn) => {
      const change = narrowedTo(this.replay, candidate.changes[0], turnsFrom(this.replay, turn));
      const isNew = change && (turn === start || narrowedTo(this.replay, change, [start]));
      return isNew ? { ...candidateOf([change], turn), gains: [...candidate.gains] } : [];
    });
  }

  /** The fix with one more dial changed, if that adds more than its standard error. */
  private *addTo(best: Measurement): Work<Measurement | null> {
    const { race } = this;
    const additions = changesToTry(this.replay, [best.seat], () => this.turnsFrom(best.turn))
      .filter(({ lever }) => lever !== null && best.changes.every((change) => change.lever !== lever))
      .map((change) => candidateOf([...best.changes, change], best.turn));
    this.note = prose`Adding to the best fix of ${counted(best.changes.length, "change")}.`;
    const surveyed = yield* race.survey(additions, ADDITION_BUDGETS.survey, FEWEST_TRIED);
    this.tried += surveyed.length;
    const different = surveyed.filter(({ exact }) => exact.digest !== best.exact.digest);
    const top = (yield* race.narrow(different, ADDITION_BUDGETS.narrow)).at(0);
    if (!top) return null;
    const measurement = yield* race.measure(top);
    const { mean, spread } = meanInterval(measurement.gains.map((gain, redraw) => gain - best.gains[redraw]));
    return holds(measurement) && mean > spread / Math.sqrt(REDRAWS) ? measurement : null;
  }

  private keep(measurement: Measurement): void {
    // Two edits can come to the same thing, such as a baseline and the one field of it that matters.
    if (
      this.measurements.some(
        ({ seat, exact }) => seat === measurement.seat && exact.digest === measurement.exact.digest,
      )
    )
      return;
    // A gain on this seed alone is worth showing only while there is nothing better.
    const all = [...this.measurements, measurement];
    this.measurements = (all.some(holds) ? all.filter(holds) : all)
      .sort((a, b) => b.effect.mean - a.effect.mean)
      .slice(0, MOST_FIXES);
    this.fixes = this.measurements.map(({ seat, changes, exact: { delivered }, gain, effect }) => ({
      edits: changes.map(({ edit }) => edit),
      scores: delivered,
      text: sentences(
        prose`${seatLink(this.replay.episode, seat)} delivers ${delivered[seat]} on this seed, against ${delivered[seat] - gain} (${signed(gain)}).`,
        [effect.low > 0 ? "That holds for this depot and these orders." : "That may be luck."],
        figuresCaveat(this.replay),
      ),
      effect,
    }));
  }

  private conclusion(best: Measurement | undefined): Prose {
    const { replay, options } = this;
    const helped = [...new Set(this.measurements.filter(holds).map(({ seat }) => seat))];
    const length = best && holds(best) ? best.changes.length : Infinity;
    return sentences(
      prose`Tried ${counted(this.tried, "change")}, with every other seat keeping its recorded plans.`,
      helped.length > 0
        ? prose`A gain for ${seatList(replay.episode, helped)} held on ${REDRAWS} fresh redraws of the tie noise.`
        : prose`There was no detectable effect: no gain held on fresh redraws of the tie noise.`,
      length < options.changes &&
        prose`Up to ${options.changes} changes were allowed, but no further one that was tried added to the best fix.`,
      searchCaveat(replay),
    );
  }
}

export function* search(
  replay: GridlockReplay,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const obstacle = obstacleOf(replay, options.turn ?? 0);
  if (obstacle) return { done: 1, fixes: [], dials: [], note: [obstacle] };
  const search = new Search(replay, options);
  return yield* reporting(search.run(), () => search.progress());
}
