// Searches play fixed orders, and what-ifs play edits. These keep the two the same.
import { range, uniqBy } from "es-toolkit";
import { earlierEdits, type Edit } from "../../../core/edit.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { ownerOf, turnCountOf } from "../rules/config.ts";
import type { Script } from "../rules/simulation.ts";
import { has, only, type TrainSet } from "../rules/trains.ts";
import { changesAt, editOf, resolveEdit, type OrderEdit } from "./changes.ts";

/** The script in which each changed order takes the place of the recorded one, as it does in a what-if. */
export function withChanges({ config, orders, stop }: Script, changes: OrderEdit[]): Script {
  const changedAt = new Map<number, TrainSet>();
  for (const { turn, train } of changes) changedAt.set(turn, (changedAt.get(turn) ?? 0) | only(train));
  const kept = orders.map((record) => {
    const changed = changedAt.get(record.turn);
    return changed
      ? { ...record, orders: record.orders.filter(({ train }) => !has(changed, train)) }
      : record;
  });
  const added = changes.map(({ turn, train, order: { verb, arg } }) => ({
    turn,
    seat: ownerOf(config, train),
    orders: [{ train, verb, arg }],
  }));
  return { config, stop, orders: [...kept, ...added] };
}

/** A lasting order as one for each turn. */
export const turnByTurn = ({ config }: Script, changes: OrderEdit[]): OrderEdit[] =>
  changes
    .flatMap((change) =>
      change.lasting
        ? range(change.turn, turnCountOf(config) + 1).map((turn) => ({ ...change, turn, lasting: false }))
        : change,
    )
    .sort((a, b) => a.turn - b.turn);

/** A what-if's own edits go on past its last turn, should a further change make it last longer. */
export function scriptOf(episode: FlatlandEpisode): Script {
  const earlier = earlierEdits(episode, resolveEdit);
  if (earlier.length === 0) return episode;
  const lastTurn = episode.orders.reduce((last, { turn }) => Math.max(last, turn), 0);
  const later = range(lastTurn + 1, turnCountOf(episode.config) + 1).flatMap((turn) => {
    const given = changesAt(earlier, turn).flatMap((change) =>
      "train" in change ? { ...change, turn } : [],
    );
    return uniqBy(given.reverse(), ({ train }) => train);
  });
  return withChanges(episode, later);
}

/** The edits for changes in order of turn. A baseline that a what-if put in a seat would react, so it is pinned. */
export function witnessEdits(episode: FlatlandEpisode, changes: OrderEdit[]): Edit[] {
  if (changes.length === 0) return [];
  const firstTurn = changes[0].turn;
  const pins = earlierEdits(episode, resolveEdit)
    .filter((change) => "seat" in change)
    .filter(({ baseline, lasting, turn }) => baseline && (lasting || turn > firstTurn))
    .map((handover) => ({ ...handover, baseline: null, turn: Math.max(handover.turn, firstTurn) }))
    .sort((a, b) => Number(b.lasting) - Number(a.lasting));
  return [...changes, ...uniqBy(pins, ({ turn, seat }) => `${turn}:${seat}`)].map(editOf);
}
