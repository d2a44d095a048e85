import { uniqBy } from "es-toolkit";
import type { LastChance } from "../../../../core/review.ts";
import type { FlatlandEpisode } from "../../episode.ts";
import { Verb } from "../../rules/orders.ts";
import { editOf } from "../changes.ts";
import { witnessEdits } from "../scripts.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** In trains on time. One train is often gained by any small nudge. */
const LEAST_BLUNDER = 2;

function chanceOf(episode: FlatlandEpisode, sandbox: Sandbox, witness: Witness): LastChance {
  const [change] = witness.changes;
  return {
    turn: change.turn,
    seat: sandbox.simulation.trains[change.train].seat,
    edit: editOf(change),
    edits: witnessEdits(episode, [change]),
    gain: sandbox.gainOf(witness),
  };
}

/** By turn: the most that any single order gains there or later. */
function bestGainsFrom(sandbox: Sandbox, gaining: Witness[]): number[] {
  const best = new Array<number>(sandbox.turnCount + 2).fill(0);
  for (const witness of gaining) {
    const { turn } = witness.changes[0];
    best[turn] = Math.max(best[turn], sandbox.gainOf(witness));
  }
  for (let turn = sandbox.turnCount; turn > 0; turn--) best[turn] = Math.max(best[turn], best[turn + 1]);
  return best;
}

/** Each seat's best order at a turn, if no later order gains as much. By turn. */
export function lastChancesAmong(
  episode: FlatlandEpisode,
  sandbox: Sandbox,
  gaining: Witness[],
): LastChance[] {
  const best = bestGainsFrom(sandbox, gaining);
  const chances = gaining
    .filter((witness) => sandbox.gainOf(witness) > best[witness.changes[0].turn + 1])
    .map((witness) => chanceOf(episode, sandbox, witness));
  return uniqBy(chances, ({ turn, seat }) => `${turn} ${seat}`).sort((a, b) => a.turn - b.turn);
}

/**
 * Where a train was stopped or diverted, and just letting it run does as well as any single order from then on.
 * A later order can often win all that back, so the last chance comes after the mistake, perhaps to another seat.
 */
export function blundersAmong(episode: FlatlandEpisode, sandbox: Sandbox, gaining: Witness[]): LastChance[] {
  const best = bestGainsFrom(sandbox, gaining);
  const undoesBlunder = (witness: Witness) => {
    const [{ turn, order }] = witness.changes;
    return order.verb === Verb.run && sandbox.gainOf(witness) >= Math.max(LEAST_BLUNDER, best[turn]);
  };
  return gaining
    .filter(undoesBlunder)
    .map((witness) => chanceOf(episode, sandbox, witness))
    .sort((a, b) => a.turn - b.turn);
}
