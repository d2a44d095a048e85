/** Where an episode was won or lost: each lead split into its parts, and the changes that would have gained parcels. */
import { intersection, maxBy, mean, pick, sumBy, uniqBy } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import {
  emptyRivalsReview,
  GrowingReview,
  type Lesson,
  type ReviewOptions,
  type RivalsReview,
} from "../../../core/review.ts";
import { reporting, type Work } from "../../../core/work.ts";
import { seatsAmong } from "../../../core/seats.ts";
import { listText, seatLink, sentences } from "../../../text/phrases.ts";
import { counted, listOf, prose, seatRef, signed, type Prose } from "../../../text/prose.ts";
import { lastingRing } from "../analysis/incidents.ts";
import type { GridlockEpisode } from "../episode.ts";
import { isDistrictLever, LEVER_LABELS } from "../words.ts";
import { districtRef } from "../refs.ts";
import { DISTRICT_NAMES } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { changesToTry, lastTurnOnSchedule, turnsFrom, USUAL_SETTINGS } from "./candidates.ts";
import { whenText, type PlanEdit } from "./changes.ts";
import { decimalsFor, intervalText, lockedRuns, rangeText, REDRAWS } from "./effects.ts";
import { factorsOf } from "./factors.ts";
import {
  LEAST_CREDITED,
  realEffectOf,
  recordedRuns,
  splitHeadline,
  splitLead,
  type Split,
} from "./margins.ts";
import { candidateOf, obstacleOf, Race, type Candidate, type Measurement } from "./race.ts";
import type { Run } from "./reruns.ts";

/** In default episodes. However small they are, the best change is measured in full. */
const BUDGETS = { survey: 45, narrow: 15, measure: 50 };
const QUICK_BUDGETS = { survey: 12, narrow: 8, measure: 16 };
const FEWEST_TRIED = 6;
/** A change that has gained less than this in the race is unlikely to prove worth a parcel. */
const LEAST_PROMISE = 0.7;

/** "Dispatch 100", "The beeline baseline". */
function nameOf({ lever, edit }: PlanEdit): string {
  if (lever === null) return `The ${edit.value} baseline`;
  if (!isDistrictLever(lever)) return `${LEVER_LABELS[lever]} ${edit.value}`;
  if (edit.value === "none") return lever === "avoid" ? "Avoiding no district" : "Having no corridor";
  return `${lever === "avoid" ? "Avoiding" : "A corridor in"} ${edit.value}`;
}

/** What a change has in common with others that mend the same habit: a dial and its direction, but not its value. */
function habitOf({ plans }: GridlockEpisode, change: PlanEdit): { kind: string; name: string } {
  const { lever, edit, seat } = change;
  if (lever === null) return { kind: `baseline:${edit.value}`, name: nameOf(change) };
  if (lever === "priority" || edit.value === "none")
    return { kind: `dial:${lever}=${edit.value}`, name: nameOf(change) };
  if (isDistrictLever(lever))
    return { kind: `dial:${lever}`, name: lever === "avoid" ? "Avoiding a district" : "A corridor" };
  const replaced = plans
    .slice(edit.turn, edit.lasting ? undefined : edit.turn + 1)
    .map((turn) => turn[seat][lever]);
  const [isUp, isDown] = [
    Math.max(...replaced) <= Number(edit.value),
    Math.min(...replaced) >= Number(edit.value),
  ];
  const way = isUp ? "higher" : isDown ? "lower" : "steady";
  return { kind: `dial:${lever}:${way}`, name: `A ${way} ${LEVER_LABELS[lever].toLowerCase()}` };
}

function lessonOf(
  replay: GridlockReplay,
  { seat, changes: [change], gain, exact, effect }: Measurement,
): Lesson {
  const { episode, incidents } = replay;
  const { edit } = change;
  const [name, habit] = [nameOf(change), habitOf(episode, change)];
  const avertedRing = exact.locked ? undefined : lastingRing(incidents);
  const district = DISTRICT_NAMES.indexOf(edit.value);
  return {
    kind: habit.kind,
    label: `${habit.name} would have delivered more`,
    seat,
    place: district < 0 ? null : { ref: districtRef(district), label: edit.value },
    title: prose`${name} for ${seatLink(episode, seat)}`,
    text: sentences(
      prose`${whenText(episode, edit, seat)}, ${name[0].toLowerCase()}${name.slice(1)} gives ${seatLink(episode, seat)} ${counted(exact.delivered[seat], "parcel")}, against ${exact.delivered[seat] - gain}.`,
      !!avertedRing && ["The city then ends with no ring."],
      prose`The average is over ${effect.redraws} fresh redraws (${intervalText(effect)}).`,
    ),
    gain,
    expected: pick(effect, ["mean", "low", "high"]),
    worth: `${signed(gain)} here, about ${signed(effect.mean, decimalsFor(effect))} on average`,
    tick: edit.turn * episode.turnTicks,
    ref: seatRef(seat),
    incident: avertedRing ? incidents.indexOf(avertedRing) : null,
    edits: [edit],
    steps: [],
  };
}

/** A baseline sets every dial at once. It teaches nothing where single dials account for half of its gain. */
function isInstructive({ seat, changes, gains }: Candidate, _: number, field: Candidate[]): boolean {
  const dials = field.filter((other) => other.seat === seat && other.changes[0].lever !== null);
  return changes[0].lever !== null || sumBy(dials, (dial) => Math.max(0, mean(dial.gains))) < mean(gains) / 2;
}

function lockingNote({ episode, incidents }: GridlockReplay, runs: Run[]): Prose[] {
  const cameClose = incidents.some(({ kind }) => kind === "ring" || kind === "gridlock");
  if (!cameClose && lockedRuns(runs) === 0) return [];
  const ranges = SEATS.map((seat) => prose`${seatLink(episode, seat)} ${rangeText(runs, seat)}`);
  return [
    prose`With the same plans and redrawn tie noise, the city ends locked in ${lockedRuns(runs)} of ${runs.length} runs. Scores range: ${listOf(ranges)}.`,
  ];
}

const METHOD = prose`A lead is split over up to ${REDRAWS} redraws of the tie noise, each played as recorded and with the two seats' plans swapped. That judges these plans on these orders, never the players. Where one policy made both seats' plans, any difference in them counts as depot.`;

class Reviewer extends GrowingReview<RivalsReview> {
  private readonly replay: GridlockReplay;
  private readonly options: ReviewOptions;

  constructor(replay: GridlockReplay, options: ReviewOptions) {
    super(emptyRivalsReview(0));
    this.replay = replay;
    this.options = options;
  }

  *run(): Work<RivalsReview> {
    // There is no lead to split where nobody scored.
    if (!this.options.quick && Math.max(...this.replay.outcome.scores) > 0) yield* this.splitLeads();
    yield* this.findLessons();
    return this.review;
  }

  /** Of seats that tie for first, the lowest stands for the winner. */
  private *splitLeads(): Work<void> {
    const { replay, options } = this;
    const { scores } = replay.outcome;
    const [winner, ...rivals]: number[] = SEATS.toSorted((a, b) => scores[b] - scores[a]);
    const runs = yield* recordedRuns(replay);
    this.tell({ done: 0.15, notes: [...lockingNote(replay, runs), METHOD] });
    const splits: Split[] = [];
    // The user's own lead comes first, and then the largest, so that the headline seldom changes.
    const yours = options.seat === null ? [] : intersection(rivals, seatsAmong(options.seat));
    for (const rival of new Set([...yours, ...rivals.toReversed()])) {
      splits.push(yield* splitLead(replay, [winner, rival], runs));
      splits.sort((a, b) => rivals.indexOf(a.seats[1]) - rivals.indexOf(b.seats[1]));
      const featured =
        splits.find(({ seats }) => seats[1] === yours[0]) ??
        maxBy(splits, (split) => Math.abs(realEffectOf(split)?.value ?? 0))!;
      this.tell({
        done: 0.15 * (1 + splits.length),
        margins: splits.map((split) => ({ ...split, featured: split === featured })),
        headline: splitHeadline(replay.episode, featured),
      });
    }
    this.tell({ factors: factorsOf(replay, runs, splits) });
  }

  private *findLessons(): Work<void> {
    const { replay, options } = this;
    const budgets = options.quick ? QUICK_BUDGETS : BUDGETS;
    const starts = SEATS.map((seat) => lastTurnOnSchedule(replay, seat));
    const seats = seatsAmong(options.seat);
    const settings = options.quick || options.seat === null ? USUAL_SETTINGS : Infinity;
    const changes = changesToTry(replay, seats, (seat) => turnsFrom(replay, starts[seat]), settings);
    const race = new Race(replay);
    const candidates = changes.map((change) => candidateOf([change], starts[change.seat]));
    const surveyed = yield* race.survey(candidates, budgets.survey, FEWEST_TRIED);
    // A witness must gain in the episode as it went. Two edits can come to the same thing.
    const gainers = uniqBy(
      surveyed.filter(({ gains }) => gains[0] > 0),
      ({ seat, exact }) => `${seat} ${exact.digest}`,
    );
    this.tell({ done: 0.7 });
    const field = (yield* race.narrow(gainers, budgets.narrow)).filter(isInstructive);
    for (const finalist of race.finalists(field, LEAST_PROMISE, budgets.measure)) {
      const measurement = yield* race.measure(finalist);
      const holds = measurement.effect.low > 0 && measurement.effect.mean >= LEAST_CREDITED;
      const lessons = [...this.review.lessons, ...(holds ? [lessonOf(replay, measurement)] : [])];
      this.tell({
        done: (1 + this.review.done) / 2,
        lessons: lessons.sort((a, b) => b.expected.mean - a.expected.mean),
      });
    }
    const { lessons, notes, headline } = this.review;
    const aliases = seats.map((seat) => replay.episode.seats[seat].alias);
    const tried = `${counted(surveyed.length, "single change")}${options.seat === null ? "" : ` for ${listText(aliases)}`}`;
    const scope =
      lessons.length > 0
        ? prose`Tried ${tried}, with the other seats' plans as recorded. Each gain holds for its depot and these orders, and others may have been missed.`
        : prose`Of ${tried} that were tried, none was shown to gain a parcel on fresh redraws of the tie noise.`;
    this.tell(headline.length > 0 ? { done: 1, notes: [scope, ...notes] } : { done: 1, headline: scope });
  }
}

export function* review(
  replay: GridlockReplay,
  options: ReviewOptions,
): Generator<RivalsReview | null, RivalsReview> {
  const obstacle = replay.diverged
    ? "This replay failed its check, so its result is not ours to judge."
    : obstacleOf(replay, 0);
  if (obstacle) return { ...emptyRivalsReview(1), headline: [obstacle] };
  const reviewer = new Reviewer(replay, options);
  return yield* reporting(reviewer.run(), () => reviewer.news());
}
