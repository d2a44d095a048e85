import type { Amended } from "../../../core/tactics.ts";
import { sameOrder, withOrder, type Order } from "../rules/orders.ts";
import { Status } from "../rules/state.ts";
import type { World } from "../rules/world.ts";
import { seatView } from "../seat-view.ts";
import type { FlatlandDecision, FlatlandTypes } from "../types.ts";
import { trainsIn, type Choice, type OwnTrain, type RailTactic } from "./sight.ts";

export const trainsSeenBy = (world: World, seat: number): OwnTrain[] =>
  trainsIn(seatView(world, seat, []), world.network);

/** A train that a decision does not name keeps the order that it has. */
export function orderFor(world: World, { orders }: FlatlandDecision, train: number): Order {
  return orders.findLast((order) => order.train === train) ?? world.orderOf(train);
}

/** Orders that take the same path are the same choice. */
export const isSameChoice = (a: Choice, b: Choice): boolean => sameOrder(a.order, b.order);

/** `used` gains each tactic that changes the choice. */
export function amendChoice(
  train: OwnTrain,
  choice: Choice,
  tactics: RailTactic[],
  used?: Set<string>,
): Choice {
  for (const tactic of tactics) {
    const amended = tactic.amend(train, choice);
    if (!amended || isSameChoice(amended, choice)) continue;
    used?.add(tactic.id);
    choice = amended;
  }
  return choice;
}

export function amendDecision(
  world: World,
  trains: OwnTrain[],
  decision: FlatlandDecision,
  tactics: RailTactic[],
): Amended<FlatlandTypes> {
  const used = new Set<string>();
  const displaced: FlatlandDecision["orders"] = [];
  for (const train of trains) {
    const given = train.choiceOf(orderFor(world, decision, train.index));
    const choice = amendChoice(train, given, tactics, used);
    if (isSameChoice(choice, given)) continue;
    decision = withOrder(decision, train.index, choice.order);
    displaced.push({ ...given.order, train: train.index });
  }
  const handBack = (next: FlatlandDecision) =>
    displaced
      .filter(({ train }) => next.unnamed?.includes(train) && world.state.status[train] !== Status.arrived)
      .reduce((whole, order) => withOrder(whole, order.train, order), next);
  return { decision, used: [...used], handBack };
}
