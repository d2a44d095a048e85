import { range } from "es-toolkit";
import type { Miss } from "../../../../core/review.ts";
import { sentences } from "../../../../text/phrases.ts";
import { moment, prose, type Prose } from "../../../../text/prose.ts";
import { dispatcherLink, punctuality, trainLink, whereabouts } from "../../words.ts";
import { NONE } from "../../rules/grid.ts";
import { HOLD, RUN } from "../../rules/orders.ts";
import { isStoppedByOrder, Reason, Status } from "../../rules/state.ts";
import { has, membersOf, only, sizeOf, trainId, type TrainSet } from "../../rules/trains.ts";
import type { World } from "../../rules/world.ts";
import type { FlatlandReplay } from "../../types.ts";
import type { Annealer } from "../annealing/annealer.ts";
import { arrivalsWith } from "../arrivals.ts";
import type { Causes } from "./causes.ts";
import { pruned } from "../annealing/pruning.ts";
import { changeWords, type Lessons } from "./lessons.ts";
import type { Loss } from "./losses.ts";
import { witnessEdits } from "../scripts.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** For one train: a first look near the recorded orders, and a longer one if nothing else saves it. */
const [GLANCE_TICKS, LAST_RESORT_TICKS] = [20_000, 50_000];

/** What the search for each train's cause draws on. */
export interface ReviewContext {
  replay: FlatlandReplay;
  sandbox: Sandbox;
  annealer: Annealer;
  movable: TrainSet;
  causes: Causes;
  lessons: Lessons;
  /** Witnesses that save many trains, those with fewer changes roughly first. */
  known: Witness[];
}

/** Finds each train a witness with which it is on time, and adds those to the lessons. */
export function* missesOf(context: ReviewContext, losses: Loss[]): Generator<null, Miss[]> {
  const { replay, sandbox, lessons, movable } = context;
  const open = () => losses.filter(({ train, tick }) => tick > 0 && !lessons.witnessFor(train));
  for (const { train } of open()) {
    const witness = lessons.witnessFor(train) ? null : yield* rescue(context, train);
    if (witness) lessons.add(witness, train);
  }
  // What only other seats could have done explains a miss, but is no lesson for this one.
  const anyone = { ...context, movable: sandbox.trainsOf(null) };
  const helped = new Map<number, Witness | null>();
  for (const { train } of movable === anyone.movable ? [] : open())
    helped.set(train, yield* rescue(anyone, train));

  const end = replay.cursor().seek(Infinity);
  const misses: Miss[] = [];
  for (const loss of losses.toSorted((a, b) => a.train - b.train)) {
    const { text, ...verdict } = verdictOn(context, loss, helped.get(loss.train));
    const { train } = loss;
    misses.push({
      unit: trainId(train),
      seat: end.trains[train].seat,
      ...verdict,
      text: sentences(fateWords(end, loss), text),
    });
    yield null;
  }
  return misses;
}

function verdictOn(
  { replay, sandbox, lessons, causes, movable }: ReviewContext,
  loss: Loss,
  withHelp?: Witness | null,
): Omit<Miss, "unit" | "seat"> {
  const { train, tick } = loss;
  const witness = withHelp ?? lessons.witnessFor(train);
  if (!witness) {
    const none = { cause: null, edits: [], gain: 0 };
    return tick === 0
      ? {
          verdict: "beyond saving",
          ...none,
          text: ["It could not have been on time even with the railway to itself."],
        }
      : { verdict: "unexplained", ...none, text: ["No orders were found that put it on time."] };
  }
  const { kind, title } = causes.ofMiss(witness, loss);
  const gain = sandbox.gainOf(witness);
  const price =
    gain > 0 ? "" : gain === 0 ? ", but the total stays the same" : `, but the total falls by ${-gain}`;
  const needsHelp = witness.changes.some((change) => !has(movable, change.train));
  const text = sentences(
    prose`Cause: ${title}.`,
    needsHelp &&
      prose`No way was found for ${dispatcherLink(sandbox.simulation.trains[train].seat)} to save it alone.`,
    prose`${changeWords(replay, witness.changes)}, and ${trainLink(train)} is on time${price}.`,
  );
  return {
    verdict: needsHelp ? "avoidable with help" : "avoidable",
    cause: kind,
    edits: witnessEdits(replay.episode, witness.changes),
    gain,
    text,
  };
}

/** Few changes make a better cause than many, so the search starts from the recorded orders. */
function* rescue(context: ReviewContext, train: number): Generator<null, Witness | null> {
  const { sandbox, annealer, movable, known } = context;
  const wanted = sizeOf(sandbox.unchanged.onTime) + 1;
  const saves = ({ onTime }: Witness) => has(onTime, train);
  const options = { movable, firstTurn: 1, favoured: only(train), enough: wanted };

  let found = yield* annealer.search({ ...options, start: sandbox.asRecorded, ticks: GLANCE_TICKS });
  if (!saves(found) || sizeOf(found.onTime) < wanted) found = known.find(saves) ?? found;
  if (!saves(found) || sizeOf(found.onTime) < wanted) {
    const start = saves(found) ? found : clearedFor(context, train);
    found = yield* annealer.search({ ...options, start, ticks: LAST_RESORT_TICKS });
  }
  if (!saves(found)) return null;
  const least = Math.min(wanted, sizeOf(found.onTime));
  return yield* pruned(sandbox, found, (onTime) => has(onTime, train) && sizeOf(onTime) >= least);
}

/** One train runs, and every other that may be ordered waits until that one is due. */
function clearedFor({ sandbox, movable }: ReviewContext, runner: number): Witness {
  const { trains, config } = sandbox.simulation;
  const lastTurn = Math.min(
    sandbox.lastTellingTurn,
    Math.ceil(trains[runner].scheduledArrival / config.turnTicks),
  );
  const changes = range(1, lastTurn + 1).flatMap((turn) =>
    membersOf(movable).map((train) => ({
      turn,
      lasting: false,
      train,
      order: train === runner ? RUN : HOLD,
    })),
  );
  return { changes, onTime: arrivalsWith(sandbox.script, changes).onTime };
}

function fateWords(end: World, { train, tick, cell, reason, blocker }: Loss): Prose {
  const arrived = end.state.status[train] === Status.arrived;
  const fate = prose`${trainLink(train)} ${arrived ? `arrived ${punctuality(end.ticksLate(train))}` : "never arrived"}.`;
  if (tick === 0) return fate;
  const doing =
    blocker !== NONE
      ? prose`, waiting for ${trainLink(blocker)}`
      : isStoppedByOrder(reason)
        ? ", stopped by its order"
        : reason === Reason.broken
          ? ", broken down"
          : "";
  return prose`${fate} Its time went out of reach at ${moment(tick, trainId(train))}, ${whereabouts(end.network, cell)}${doing}.`;
}
