import { isEqual } from "es-toolkit";
import type { Lesson } from "../../../../core/review.ts";
import { agreeing } from "../../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../../text/prose.ts";
import type { Deadlock } from "../../analysis/incidents.ts";
import { tickOfTurn } from "../../episode.ts";
import { surroundingLink, trainList, turnLink } from "../../words.ts";
import { Verb } from "../../rules/orders.ts";
import { has, only, sizeOf, trainId, trainIds, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import { arrivalsWith } from "../arrivals.ts";
import { CAUSE_LABELS, type Undone, type Causes } from "./causes.ts";
import { describeChange, type OrderEdit } from "../changes.ts";
import { witnessEdits } from "../scripts.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** How many of the single orders that save a deadlock's trains are replayed to see whether they undo it. */
const MOST_TRIED_A_DEADLOCK = 4;

/** Keeps a witness for each train that missed its time, and the best for each cause. */
export class Lessons {
  readonly witnesses: Witness[] = [];
  private readonly taught: { cause: Undone; witness: Witness }[] = [];
  private readonly replay: FlatlandReplay;
  private readonly sandbox: Sandbox;
  private readonly causes: Causes;

  constructor(replay: FlatlandReplay, sandbox: Sandbox, causes: Causes) {
    this.replay = replay;
    this.sandbox = sandbox;
    this.causes = causes;
  }

  /** Dearest first, and of equals the simplest. */
  ranked(): Lesson[] {
    return this.taught
      .map(({ cause, witness }) => this.lessonOf(cause, witness))
      .sort((a, b) => b.gain - a.gain || a.edits.length - b.edits.length);
  }

  /** Of the witnesses with which a train is on time, the first found: the best single order, if there is one. */
  witnessFor(train: number): Witness | undefined {
    return this.witnesses.find(({ onTime }) => has(onTime, train));
  }

  /** Takes the best order for each train, and before and after each deadlock, from single orders sorted best first. */
  *learnFrom(singles: Witness[]): Generator<null, void> {
    const { causes } = this;
    const questions = causes.deadlocks.flatMap((deadlock) =>
      ["deadlock", "free-exit"].map((kind) => ({ deadlock, kind, tries: MOST_TRIED_A_DEADLOCK })),
    );
    let unsaved = ~this.sandbox.unchanged.onTime;
    for (const witness of singles) {
      const asked = questions.filter(
        ({ deadlock, kind, tries }) => tries > 0 && this.mayUndo(witness, deadlock) === kind,
      );
      if (asked.length === 0 && (witness.onTime & unsaved) === 0) continue;
      const saved = witness.onTime & unsaved;
      unsaved &= ~saved;
      if (saved !== 0) this.witnesses.push(witness);
      const undone = causes.deadlocksUndoneBy(witness);
      const cause =
        undone.length > 0 ? causes.of(witness, witness.onTime) : saved !== 0 && causes.of(witness, saved);
      if (cause) this.teach(cause, witness);
      for (const question of asked) {
        const answered = undone.some(({ deadlock }) => deadlock === question.deadlock);
        question.tries = answered ? 0 : question.tries - 1;
      }
      yield null;
    }
  }

  /** Adds a witness that was sought for one train. */
  add(witness: Witness, train: number): void {
    this.witnesses.push(witness);
    const cause = this.causes.of(witness, only(train));
    // What it gains by undoing another lesson's deadlock must not be put down to this cause.
    const others = this.causes.deadlocksUndoneBy(witness).filter((other) => other !== cause);
    if (
      others.every((other) => !this.lessonOn(other)) &&
      (cause.deadlock || !this.gainsWithout(witness, cause.train))
    )
      this.teach(cause, witness);
  }

  /** Adds a witness that was sought for a deadlock, if it does undo it. */
  addPrevention(witness: Witness, deadlock: Deadlock): void {
    const cause = this.causes.deadlocksUndoneBy(witness).find((undone) => undone.deadlock === deadlock);
    if (cause) this.teach(cause, witness);
  }

  /** The most that undoing a deadlock has been shown to gain. */
  gainOver(deadlock: Deadlock): number {
    const known = this.taught.filter(({ cause }) => cause.deadlock === deadlock);
    return Math.max(0, ...known.map(({ witness }) => this.sandbox.gainOf(witness)));
  }

  /** Adds a witness that only lets trains run, unless it is of one train, or of several seats that gain no more than one. */
  addPlainRunning(witness: Witness): void {
    const cause = this.causes.ofPlainRunning(witness);
    const isBeaten = this.taught.some(
      (lesson) => lesson.cause.kind === cause.kind && sizeOf(lesson.witness.onTime) >= sizeOf(witness.onTime),
    );
    const isOneSeats = this.sandbox.seatsOf(witness).length === 1;
    const isKnown = this.taught.some((lesson) => isEqual(lesson.witness, witness));
    if (sizeOf(orderedBy(witness.changes)) > 1 && (isOneSeats ? !isKnown : !isBeaten))
      this.taught.push({ cause, witness });
  }

  /** Whether a witness's changes to other trains gain by themselves, so that its gain is not this train's doing. */
  private gainsWithout({ changes }: Witness, train: number): boolean {
    const rest = changes.filter((change) => change.train !== train);
    const { sandbox } = this;
    return rest.length < changes.length && sandbox.gainOf(arrivalsWith(sandbox.script, rest)) > 0;
  }

  private teach(cause: Undone, witness: Witness): void {
    const { sandbox } = this;
    const known = this.lessonOn(cause);
    if (sandbox.gainOf(witness) <= (known ? sandbox.gainOf(known.witness) : 0)) return;
    // A single order is the plainest advice, so it stays beside several that gain more.
    if (known && known.witness.changes.length > 1) Object.assign(known, { cause, witness });
    else this.taught.push({ cause, witness });
  }

  private lessonOn({ kind, deadlock, train }: Undone) {
    return this.taught.findLast(
      ({ cause }) =>
        cause.deadlock === deadlock &&
        (deadlock ? cause.kind === kind : cause.train === train && cause.kind !== "needless-orders"),
    );
  }

  private mayUndo(
    { changes: [{ turn, train }], onTime }: Witness,
    deadlock: Deadlock,
  ): Undone["kind"] | null {
    if ((this.causes.caughtIn(deadlock) & onTime) === 0) return null;
    if (tickOfTurn(this.replay.episode, turn) < deadlock.startTick) return "deadlock";
    return deadlock.units.includes(trainId(train)) ? "free-exit" : null;
  }

  private lessonOf(cause: Undone, witness: Witness): Lesson {
    const { replay, sandbox } = this;
    const { network } = sandbox.simulation;
    const { kind, title, cell, tick, train, deadlock } = cause;
    const place = surroundingLink(network, cell);
    const seats = sandbox.seatsOf(witness);
    return {
      kind,
      label: CAUSE_LABELS[kind],
      seat: seats.length === 1 ? seats[0] : null,
      place: { ref: place.ref!, label: place.label },
      title,
      text: this.textOf(cause, witness),
      gain: sandbox.gainOf(witness),
      tick,
      ref: trainId(train),
      incident: deadlock ? replay.incidents.indexOf(deadlock) : null,
      edits: witnessEdits(replay.episode, witness.changes),
    };
  }

  private textOf({ kind, deadlock }: Undone, { changes, onTime }: Witness): Prose {
    const recorded = this.sandbox.unchanged.onTime;
    const clause = (trains: TrainSet, before = "") => {
      const ids = trainIds(trains);
      return prose`${trainList(ids)} ${before}${agreeing(ids.length, "is", "are")}`;
    };
    const opens = kind === "free-exit" ? "the deadlock opens sooner, and " : "";
    const undone = kind === "deadlock" ? prose`${trainList(deadlock!.units)} do not lock, and ` : opens;
    const price = recorded & ~onTime ? prose`, though ${clause(recorded & ~onTime, "no longer ")}` : "";
    return prose`${changeWords(this.replay, changes)}: ${undone}${clause(onTime & ~recorded)} on time${price}.`;
  }
}

const orderedBy = (changes: OrderEdit[]): TrainSet =>
  changes.reduce((set, { train }) => set | only(train), 0);

/** "At turn 6, order T21 to hold", or "From turn 3, change 4 orders for T02 and T09". */
export function changeWords({ episode }: FlatlandReplay, changes: OrderEdit[]): Prose {
  if (changes.length === 1) return describeChange(episode, changes[0]);
  const trains = trainList(trainIds(orderedBy(changes)));
  const from = turnLink(episode.turnTicks, changes[0].turn, trainId(changes[0].train));
  return changes.every(({ order }) => order.verb === Verb.run)
    ? prose`From ${from}, change ${counted(changes.length, "order")} to let ${trains} run`
    : prose`From ${from}, change ${counted(changes.length, "order")} for ${trains}`;
}
