/**
 * Chooses lessons by expected gain. Orders fitted to known breakdowns lose nearly half of their gain once those are
 * redrawn. So the single orders that gain in this episode race on shared redraws, and the best few race again with each
 * order that adds to them. What is stated comes from redraws that chose nothing.
 */
import { mean, range, sortBy, uniqBy, zip } from "es-toolkit";
import { meanInterval } from "../../../../analysis/interval.ts";
import { isInForce } from "../../../../core/edit.ts";
import type { Lesson } from "../../../../core/review.ts";
import type { Work } from "../../../../core/work.ts";
import { RUN } from "../../rules/orders.ts";
import { sizeOf, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import type { OrderEdit } from "../changes.ts";
import { Redraws } from "../redraws.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { ordersReaching } from "../single-orders.ts";
import { tellLesson } from "./telling.ts";

const [MOST_LESSONS, MOST_ORDERS] = [3, 3];
/** How many of the best are added to. Three gain about 0.4 trains more than the best alone. */
const BEAM = 3;
/** Successive halving: so many of the best have played so many redraws by the end of each heat. */
const HEATS = [
  { entrants: 96, redraws: 3 },
  { entrants: 24, redraws: 9 },
  { entrants: 8, redraws: 20 },
  { entrants: 3, redraws: 44 },
];
/** Enough for a standard error of about 0.3 trains. */
const MEASURING_REDRAWS = 96;
/** In trains: less is not worth one more order, or a lesson. */
const LEAST_WORTH = 0.3;
/** Where hardly any order gains alone, a start may cost this many trains here, so long as the rest win them back. */
const DEAREST_START = 1;
/** A long episode stops adding orders once the search has simulated this many ticks. */
const MOST_TICKS = 1_500_000;

interface Entrant extends Witness {
  gains: number[];
}

/** Hears of all the lessons, the best first, and of the witness of the newest. */
type Listener = (lessons: Lesson[], witness: Witness) => void;

const trainsOf = ({ changes }: Witness): string => String(changes.map(({ train }) => train).sort());

const clash = (a: OrderEdit, b: OrderEdit): boolean =>
  a.train === b.train && (isInForce(a, b.turn) || isInForce(b, a.turn));

export class LessonSearch {
  private lessons: Lesson[] = [];
  private readonly onLesson: Listener;
  private readonly replay: FlatlandReplay;
  private readonly sandbox: Sandbox;
  private readonly movable: TrainSet;
  private readonly redraws: Redraws;

  constructor(replay: FlatlandReplay, sandbox: Sandbox, movable: TrainSet, onLesson: Listener) {
    this.onLesson = onLesson;
    this.replay = replay;
    this.sandbox = sandbox;
    this.movable = movable;
    this.redraws = new Redraws(replay.episode);
  }

  /** The first lesson is one order, to have something to show soon. */
  *run(): Work<void> {
    let field = yield* this.race(yield* this.additionsTo([], false));
    const singles = field.filter(({ gains }) => mean(gains) >= LEAST_WORTH);
    let best = singles.at(0);
    let taught = best && (yield* this.teach(best)) ? best : undefined;

    const isLenient = singles.length < BEAM;
    if (isLenient) field = yield* this.race(yield* this.additionsTo([], true));
    for (let orders = 2; orders <= MOST_ORDERS && this.redraws.sandbox.ticksSpent < MOST_TICKS; orders++) {
      const additions = [];
      for (const { changes } of uniqBy(field, trainsOf).slice(0, BEAM))
        additions.push(yield* this.additionsTo(changes, isLenient && orders < MOST_ORDERS));
      field = yield* this.race(
        zip(...additions)
          .flat()
          .filter((one) => one !== undefined),
      );
      const top = field.slice(0, BEAM).find((one) => this.sandbox.gainOf(one) > 0);
      if (top && mean(top.gains) >= (best ? mean(best.gains) : 0) + LEAST_WORTH) best = top;
    }
    if (best && best !== singles[0] && (yield* this.teach(best, this.lessons.at(0)))) taught = best;

    const isNew = ({ changes: [{ train }] }: Witness) => !taught?.changes.some((one) => one.train === train);
    for (const other of uniqBy(singles, trainsOf)
      .filter(isNew)
      .slice(0, MOST_LESSONS - 1))
      yield* this.teach(other);
  }

  /**
   * Each order that adds to those kept when scripted seats react, the best first. Unless the search is lenient,
   * the whole must also gain with every other order as recorded, which is how its witness is played.
   */
  private *additionsTo(kept: OrderEdit[], isLenient: boolean): Work<Witness[]> {
    const { sandbox, redraws } = this;
    const reacting = redraws.reactingTo(kept);
    const least = sizeOf(reacting.unchanged.onTime) + (isLenient && kept.length === 0 ? -DEAREST_START : 1);
    const found = [
      ...(yield* ordersReaching(reacting, this.movable, least)),
      ...this.releases(reacting, least),
    ];
    redraws.sandbox.ticksSpent += reacting.ticksSpent;

    const candidates: Witness[] = [];
    for (const witness of sortBy(found, [({ onTime }) => -sizeOf(onTime)])) {
      const [added] = witness.changes;
      // A reacting run may outlast the recording, where there is no turn to redraw from.
      if (added.turn > sandbox.turnCount || kept.some((other) => clash(other, added))) continue;
      const changes = [...kept, added].sort((a, b) => a.turn - b.turn);
      const whole = { changes, onTime: sandbox.onTimeWith(changes) };
      if (isLenient || sandbox.gainOf(whole) > 0) candidates.push(whole);
      if (candidates.length === HEATS[0].entrants) break;
      yield;
    }
    return candidates;
  }

  /** A player's hold or detour may stand for many turns, so that no order for one turn undoes it. A lasting `run` does. */
  private releases(reacting: Sandbox, least: number): Witness[] {
    const found = this.redraws
      .standingOrders(this.movable)
      .map(({ turn, train }) => [{ turn, lasting: true, train, order: RUN }])
      .filter(([{ turn }]) => turn <= reacting.turnCount)
      .map((changes) => ({ changes, onTime: reacting.onTimeWith(changes) }))
      .filter(({ onTime }) => sizeOf(onTime) >= least && onTime !== reacting.unchanged.onTime);
    return uniqBy(found.reverse(), (one) => `${trainsOf(one)} ${one.onTime}`);
  }

  /** The best first. Every race is on the same redraws, so that their winners can be compared. */
  private *race(candidates: Witness[]): Work<Entrant[]> {
    let heat = candidates.map((one): Entrant => ({ ...one, gains: [] }));
    let beaten: Entrant[] = [];
    for (const { entrants, redraws } of HEATS) {
      beaten = [...heat.splice(entrants), ...beaten];
      for (const { changes, gains } of heat) {
        const unplayed = range(MEASURING_REDRAWS + gains.length, MEASURING_REDRAWS + redraws);
        gains.push(...(yield* this.redraws.gains(changes, unplayed)));
      }
      heat = heat.toSorted((a, b) => mean(b.gains) - mean(a.gains));
    }
    return [...heat, ...beaten].filter(({ gains }) => gains.length > 0);
  }

  /** Makes it a lesson, perhaps in place of another, if fresh redraws bear it out. */
  private *teach(witness: Witness, replaced?: Lesson): Work<boolean> {
    const { mean, low, high } = meanInterval(
      yield* this.redraws.gains(witness.changes, range(MEASURING_REDRAWS)),
    );
    if (low <= 0 || mean < Math.max(LEAST_WORTH, replaced?.expected.mean ?? 0)) return false;
    const others = this.lessons.filter((other) => other !== replaced);
    const lesson = tellLesson(this.replay, this.sandbox, witness, { mean, low, high }, others);
    this.lessons = [...others, lesson].sort((a, b) => b.expected.mean - a.expected.mean);
    this.onLesson(this.lessons, witness);
    return true;
  }
}
