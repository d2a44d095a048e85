import { range, uniqBy } from "es-toolkit";
import type { LastChance } from "../../../core/review.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { Verb } from "../rules/orders.ts";
import type { TrainSet } from "../rules/trains.ts";
import { sharedScore, withoutGain } from "./arrivals.ts";
import { editOf } from "./changes.ts";
import { witnessEdits } from "./scripts.ts";
import { Trials } from "./trials.ts";
import type { Variations, Witness } from "./variations.ts";

/** In trains on time. One train is often gained by any small nudge. */
const LEAST_BLUNDER = 2;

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

function chanceOf(episode: FlatlandEpisode, variations: Variations, witness: Witness): LastChance {
  const [change] = witness.changes;
  return {
    turn: change.turn,
    seat: variations.simulation.trains[change.train].seat,
    edit: editOf(change),
    edits: witnessEdits(episode, [change]),
    gain: variations.gainOf(witness),
  };
}

/** By turn: the most that any single order gains there or later. */
function bestGainsFrom(variations: Variations, gaining: Witness[]): number[] {
  const best = new Array<number>(variations.turnCount + 2).fill(0);
  for (const witness of gaining) {
    const { turn } = witness.changes[0];
    best[turn] = Math.max(best[turn], variations.gainOf(witness));
  }
  for (let turn = variations.turnCount; turn > 0; turn--) best[turn] = Math.max(best[turn], best[turn + 1]);
  return best;
}

/** Each seat's best order at a turn, if no later order gains as much. By turn. */
export function lastChancesAmong(
  episode: FlatlandEpisode,
  variations: Variations,
  gaining: Witness[],
): LastChance[] {
  const best = bestGainsFrom(variations, gaining);
  const chances = gaining
    .filter((witness) => variations.gainOf(witness) > best[witness.changes[0].turn + 1])
    .map((witness) => chanceOf(episode, variations, witness));
  return uniqBy(chances, ({ turn, seat }) => `${turn} ${seat}`).sort((a, b) => a.turn - b.turn);
}

/**
 * Where a train was stopped or diverted, and just letting it run does as well as any single order from then on.
 * A later order can often win all that back, so the last chance comes after the mistake, perhaps to another seat.
 */
export function blundersAmong(
  episode: FlatlandEpisode,
  variations: Variations,
  gaining: Witness[],
): LastChance[] {
  const best = bestGainsFrom(variations, gaining);
  const undoesBlunder = (witness: Witness) => {
    const [{ turn, order }] = witness.changes;
    return order.verb === Verb.run && variations.gainOf(witness) >= Math.max(LEAST_BLUNDER, best[turn]);
  };
  return gaining
    .filter(undoesBlunder)
    .map((witness) => chanceOf(episode, variations, witness))
    .sort((a, b) => a.turn - b.turn);
}
