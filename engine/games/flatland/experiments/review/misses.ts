import { range } from "es-toolkit";
import type { Miss } from "../../../../core/review.ts";
import type { Work } from "../../../../core/work.ts";
import { sentences } from "../../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../../text/prose.ts";
import { HOLD, RUN } from "../../rules/orders.ts";
import { Status } from "../../rules/state.ts";
import {
  has,
  membersOf,
  only,
  sizeOf,
  trainId,
  trainIds,
  trainIndex,
  type TrainSet,
} from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import { dispatcherLink, punctuality, trainLink, trainList, turnLink } from "../../words.ts";
import { Annealer } from "../annealing/annealer.ts";
import { pruned } from "../annealing/pruning.ts";
import { describeChange, type OrderEdit } from "../changes.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { witnessEdits } from "../scripts.ts";
import type { Loss } from "./causes.ts";

/** For one train: a first look near the recorded orders, and a longer one if nothing else saves it. */
const [GLANCE_TICKS, LAST_RESORT_TICKS] = [20_000, 50_000];

/** What the search for each train's witness draws on. */
interface Context {
  replay: FlatlandReplay;
  sandbox: Sandbox;
  movable: TrainSet;
  /** The single orders that gain, the best first. */
  singles: Witness[];
  /** Plays that save many trains, those with fewer changes roughly first. */
  known: Witness[];
}

/** Gives each train its cause, and a witness with which it is on time. Each is judged alone, so not all may be saved at once. */
export function* missesOf(context: Context, losses: Loss[]): Work<Miss[]> {
  const { replay, sandbox, movable } = context;
  const annealer = new Annealer(sandbox);
  const anyone = { ...context, movable: sandbox.trainsOf(null) };
  const witnesses = [...context.singles];
  const end = replay.cursor().seek(Infinity);
  const misses: Miss[] = [];
  for (const loss of losses) {
    const { train, tick } = loss;
    let witness = witnesses.find(({ onTime }) => has(onTime, train)) ?? null;
    if (!witness && tick > 0) {
      witness = yield* rescue(context, annealer, train);
      if (witness) witnesses.push(witness);
      else if (movable !== anyone.movable) witness = yield* rescue(anyone, annealer, train);
    }
    const { text, ...verdict } = verdictOn(context, loss, witness);
    const arrived = end.state.status[train] === Status.arrived;
    const fate = prose`${trainLink(train)} ${arrived ? `arrived ${punctuality(end.ticksLate(train))}` : "never arrived"}.`;
    misses.push({
      unit: trainId(train),
      seat: end.trains[train].seat,
      ...verdict,
      text: sentences(fate, tick > 0 && loss.text, text),
    });
  }
  return misses.sort((a, b) => trainIndex(a.unit) - trainIndex(b.unit));
}

function verdictOn(
  { replay, sandbox, movable }: Context,
  { train, tick, kind }: Loss,
  witness: Witness | null,
): Omit<Miss, "unit" | "seat"> {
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
  const gain = sandbox.gainOf(witness);
  const price =
    gain > 0 ? "" : gain === 0 ? ", but the total stays the same" : `, but the total falls by ${-gain}`;
  const needsHelp = witness.changes.some((change) => !has(movable, change.train));
  const text = sentences(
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

/** "At turn 6, order T21 to hold", or "From turn 3, change 4 orders for T02 and T09". */
function changeWords({ episode }: FlatlandReplay, changes: OrderEdit[]): Prose {
  if (changes.length === 1) return describeChange(episode, changes[0]);
  const trains = trainList(trainIds(changes.reduce((set, { train }) => set | only(train), 0)));
  const from = turnLink(episode.turnTicks, changes[0].turn, trainId(changes[0].train));
  return prose`From ${from}, change ${counted(changes.length, "order")} for ${trains}`;
}

/** Few changes make a better witness than many, so the search starts from the recorded orders. */
function* rescue(context: Context, annealer: Annealer, train: number): Work<Witness | null> {
  const { sandbox, movable, known } = context;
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
function clearedFor({ sandbox, movable }: Context, runner: number): Witness {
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
  return { changes, onTime: sandbox.onTimeWith(changes) };
}
