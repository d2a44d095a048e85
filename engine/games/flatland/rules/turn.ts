import { commandedOrder, commandedTrain, Verb, type Command } from "./orders.ts";
import { Count, Result, Status, Trains } from "./state.ts";
import { only } from "./trains.ts";
import type { World } from "./world.ts";

const RESULT_OF_STATUS = [Result.held, Result.running, Result.held, Result.malfunction, Result.arrived];

/** Gives a turn's orders. They show in the state from the next tick. */
export function playTurn(world: World, commands: readonly Command[]): void {
  for (const command of commands) giveOrder(world, commandedTrain(command), commandedOrder(command));
  closeTurn(world);
}

function giveOrder(world: World, train: number, order: number): void {
  const { state } = world;
  if (state.order[train] === order) {
    state.orderAge[train]++;
    return;
  }
  state.order[train] = order;
  state.orderAge[train] = 1;
  state.orderedAt[train] = world.tick;
  state.sets[Trains.reordered] |= only(train);
  state.sets[Trains.routed] |= only(train);
  state.sets[Trains.viaPending] &= ~only(train);
  if (world.orderOf(train).verb === Verb.route) state.sets[Trains.viaPending] |= only(train);
}

/** The game closes a turn after taking its views, so seats see these figures a turn late. */
function closeTurn({ state, trains, turnDue }: World): void {
  const { status, blockedTicks, blockedAtClose, blockedLastTurn, lastResult } = state;
  for (let train = 0; train < trains.length; train++) {
    blockedLastTurn[train] = blockedTicks[train] - blockedAtClose[train];
    blockedAtClose[train] = blockedTicks[train];
    if (status[train] !== Status.waiting) lastResult[train] = RESULT_OF_STATUS[status[train]];
  }
  state.counts[Count.turnsPlayed] = turnDue;
}
