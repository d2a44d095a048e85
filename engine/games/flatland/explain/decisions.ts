import { groupBy } from "es-toolkit";
import type { Decided } from "../../../core/explainer.ts";
import { tickOfTurn } from "../episode.ts";
import { FIRST_TURN } from "../rules/config.ts";
import { orderKey, RUN } from "../rules/orders.ts";
import { Status } from "../rules/state.ts";
import { trainId } from "../rules/trains.ts";
import { orderWords } from "../words.ts";
import type { ExplainerContext } from "./context.ts";

/** A train that has arrived is left out: a baseline goes on ordering it, and a policy may not. */
export function* decisionsByTurn({
  episode,
  network,
  end,
}: ExplainerContext): Generator<Decided[], undefined> {
  const records = groupBy(episode.orders, ({ turn }) => turn);
  const { status, movedAt } = end.state;
  const standing = end.trains.map(() => RUN);
  for (let turn = FIRST_TURN; tickOfTurn(episode, turn) <= end.tick; turn++) {
    for (const order of records[turn]?.flatMap(({ orders }) => orders) ?? []) standing[order.train] = order;
    yield end.trains.flatMap(({ seat }, train) => {
      if (status[train] === Status.arrived && movedAt[train] <= tickOfTurn(episode, turn)) return [];
      const [id, order] = [trainId(train), standing[train]];
      return {
        seat,
        ref: id,
        label: id,
        subject: id,
        value: orderKey(order),
        words: orderWords(network, order),
      };
    });
  }
}
