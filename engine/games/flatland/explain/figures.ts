import type { Figure, Grid } from "../../../core/annotation.ts";
import { AS_RECORDED, type Edit } from "../../../core/edit.ts";
import { plainText } from "../../../text/prose.ts";
import { tickOfTurn } from "../episode.ts";
import { resolveEdit } from "../experiments/changes.ts";
import { parseRef } from "../refs.ts";
import { cellOf, HEIGHT, pointOf, WIDTH } from "../rules/grid.ts";
import { ordersInForce } from "../rules/orders.ts";
import { journeyOf } from "../rules/routes.ts";
import { trainId } from "../rules/trains.ts";
import { playTurn } from "../rules/turn.ts";
import { orderWords } from "../words.ts";
import type { ExplainerContext } from "./context.ts";

export const gridOf = ({ network }: ExplainerContext): Grid => ({
  width: WIDTH,
  height: HEIGHT,
  refAt: (x, y) => (parseRef(`cell:${x},${y}`, network, 0) ? `cell:${x},${y}` : null),
});

/** The order as a label on its train, and the way that it sends the train from where the turn finds it. */
export function drawEdit({ replay, episode, network }: ExplainerContext, edit: Edit): Figure[] {
  const isRecorded = edit.value === AS_RECORDED;
  const change = resolveEdit(
    episode,
    isRecorded && /^T\d/i.test(edit.subject) ? { ...edit, value: "run" } : edit,
  );
  const tick = tickOfTurn(episode, edit.turn);
  if (!("train" in change) || !replay.trusts(tick)) return [];
  const { train } = change;
  // A cursor of its own, since giving the order changes the world.
  const world = replay.cursor().seek(tick);
  const order = isRecorded ? ordersInForce(episode, edit.turn)[train] : change.order;
  playTurn(world, [world.book.command(train, order)]);
  const { ordered } = journeyOf(world, train);
  const way = [world.positionOf(train), ...ordered].map((position) => pointOf(cellOf(position)));
  return [
    ...(ordered.length > 0 ? [{ path: way, text: "" }] : []),
    { path: [trainId(train)], text: `${trainId(train)}: ${plainText(orderWords(network, order))}` },
  ];
}
