import { range, uniqBy } from "es-toolkit";
import type { LastChance } from "../../../core/review.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import { sharedScore, withoutGain } from "./arrivals.ts";
import { editOf } from "./changes.ts";
import { witnessEdits } from "./scripts.ts";
import { Trials } from "./trials.ts";
import type { Variations, Witness } from "./variations.ts";

/**
 * Every single changed order that puts more trains on time, the best first. Of equals, the first is
 * where most other orders would have done as well, since that marks the recorded one as a blunder.
 */
export function* gainingOrders(variations: Variations, movable: TrainSet): Generator<null, Witness[]> {
  const trials = new Trials(variations);
  trials.raiseFloor(withoutGain(variations.unchanged));
  const found = [];
  for (const turn of range(variations.turnCount, 0, -1)) {
    for (const train of trials.trainsAt(turn, movable)) {
      const gaining = trials.tryOrders(turn, train);
      // Many orders come to the same, and the plainest is tried first.
      for (const { change, arrivals } of uniqBy(gaining, ({ arrivals }) => Object.values(arrivals).join())) {
        const gain = variations.gainOf(arrivals);
        const asGood = gaining.filter((other) => variations.gainOf(other.arrivals) >= gain).length;
        const witness = { changes: [change], onTime: arrivals.onTime };
        found.push({ witness, gain, asGood, turn, score: sharedScore(arrivals) });
      }
      yield null;
    }
  }
  found.sort((a, b) => b.gain - a.gain || b.asGood - a.asGood || b.turn - a.turn || b.score - a.score);
  return found.map(({ witness }) => witness);
}

/** Each seat's best order at a turn, if no later order gains as much. By turn. */
export function lastChancesAmong(
  episode: FlatlandEpisode,
  variations: Variations,
  gaining: Witness[],
): LastChance[] {
  const chances: LastChance[] = [];
  const latestFirst = gaining.toSorted(
    (a, b) => sizeOf(b.onTime) - sizeOf(a.onTime) || b.changes[0].turn - a.changes[0].turn,
  );
  for (const witness of latestFirst) {
    const [change] = witness.changes;
    const { turn } = change;
    const { seat } = variations.simulation.trains[change.train];
    // Whatever gains as much, and comes later, has been seen already.
    if (chances.some((other) => other.turn > turn || (other.turn === turn && other.seat === seat))) continue;
    const edits = witnessEdits(episode, [change]);
    chances.push({ turn, seat, edit: editOf(change), edits, gain: variations.gainOf(witness) });
  }
  return chances;
}
