import { sentences } from "../../../text/phrases.ts";
import { moment, prose } from "../../../text/prose.ts";
import type { Insight } from "../../../core/experiments.ts";
import { isDeadlock, type Deadlock } from "../analysis/incidents.ts";
import { Knot, knotMayHaveChanged } from "../analysis/knots.ts";
import { orderWords, trainLink, trainList, turnLink } from "../explain/words.ts";
import { networkNamed } from "../rules/network.ts";
import { only, sizeOf, trainId, trainIndex, type TrainSet } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import { editOf, type OrderEdit } from "./changes.ts";
import { sharedScore, tallyWords } from "./arrivals.ts";
import { Trials, type Arrivals, type Referee } from "./trials.ts";

const setOf = ({ units }: Deadlock): TrainSet => units.reduce((set, unit) => set | only(trainIndex(unit)), 0);

/** Each deadlock's point of no return, the dearest first. */
export function* pointsOfNoReturn(replay: FlatlandReplay): Generator<Insight | null, void> {
  const { incidents } = replay.findings;
  const deadlocks = incidents.filter(isDeadlock);
  for (const deadlock of deadlocks.toSorted((a, b) => b.cost - a.cost)) {
    const insight = yield* pointOfNoReturn(replay, deadlock, watchFrom(deadlock, deadlocks));
    yield { incident: incidents.indexOf(deadlock), ...insight };
  }
}

/** An earlier deadlock between the same trains is a matter of its own, so the watch starts once that is over. */
function watchFrom(deadlock: Deadlock, all: Deadlock[]): number {
  const { startTick } = deadlock;
  const earlier = all.filter(
    (other) => other.startTick < startTick && sizeOf(setOf(other) & setOf(deadlock)) >= 2,
  );
  return earlier.reduce((tick, { endTick }) => Math.max(tick, Math.min(endTick ?? Infinity, startTick)), 0);
}

/** A deadlock that is only put off, or that forms without one of its trains, has not been prevented. */
function recurrence(members: TrainSet, fromTick: number): Referee {
  return (simulation) => {
    const knot = new Knot(simulation);
    return () => {
      const { tick, config } = simulation;
      // Merged runs may differ in which orders were new, so a turn's first tick is always looked at.
      const changed =
        knotMayHaveChanged(simulation) || tick === fromTick || (tick - 1) % config.turnTicks === 0;
      return (
        tick >= fromTick && changed && knot.update().cycles.some((cycle) => sizeOf(cycle & members) >= 2)
      );
    };
  };
}

function* pointOfNoReturn(
  { episode, status }: FlatlandReplay,
  deadlock: Deadlock,
  fromTick: number,
): Generator<null, Omit<Insight, "incident">> {
  const trials = new Trials(episode, recurrence(setOf(deadlock), fromTick));
  const trains = trainList(deadlock.units);
  const which = prose`for the deadlock that closed at ${moment(deadlock.startTick, deadlock.focus)}`;
  for (let turn = Math.ceil(deadlock.startTick / episode.turnTicks); turn >= 1; turn--) {
    let best: { change: OrderEdit; arrivals: Arrivals } | undefined;
    for (const train of trials.trainsAt(turn)) {
      for (const { change, arrivals } of trials.tryOrders(turn, train)) {
        if (arrivals && (!best || sharedScore(arrivals) > sharedScore(best.arrivals)))
          best = { change, arrivals };
      }
      yield null;
    }
    if (!best) continue;
    const { train, order } = best.change;
    const text = sentences(
      prose`The point of no return was ${turnLink(episode.turnTicks, turn, trainId(train))} ${which}:`,
      prose`ordering ${trainLink(train)} to ${orderWords(networkNamed(episode.map), order)} then keeps ${trains} from deadlocking with each other, and no single later order does.`,
      status !== "diverged" && tallyWords(trials.unchanged, best.arrivals),
    );
    return { text, edits: [editOf(best.change)] };
  }
  return {
    text: prose`There is no point of no return ${which}: no single changed order, at any turn, keeps ${trains} from deadlocking with each other.`,
    edits: [],
  };
}
