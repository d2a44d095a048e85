/**
 * A recorded order answers the world that its player saw. Once a tactic has changed that world, three things keep the
 * recording from standing in badly:
 *
 * - Where the player did what some tactics would have done, those tactics decide again. Otherwise a player who
 *   steers well would go on dodging trains that are no longer there, and any change would seem to hurt.
 * - A train on a tactic's detour is left to the tactics, or the next recorded order would undo it.
 * - A route whose place was passed means run. Given anew, it would send the train back there.
 */
import { maxBy, memoize, sumBy } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import { policyAt } from "../../../core/provenance.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { flatlandPlay } from "../play.ts";
import { FIRST_TURN } from "../rules/config.ts";
import { RUN, sameOrder, Verb, withOrder, type Order } from "../rules/orders.ts";
import { Trains } from "../rules/state.ts";
import { has, membersOf, only, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { FlatlandDecision } from "../types.ts";
import { amendChoice, isSameChoice, orderFor, trainsSeenBy } from "./amending.ts";
import { rehearsalOf } from "./rehearsal.ts";
import type { Choice, OwnTrain, RailTactic } from "./sight.ts";

/** What one train was ordered at one turn of the recording. */
interface RecordedChoice {
  turn: number;
  train: OwnTrain;
  choice: Choice;
}

const choiceBy = (tactics: RailTactic[], train: OwnTrain) => amendChoice(train, train.running, tactics);

const explains = (tactics: RailTactic[], { train, choice }: RecordedChoice) =>
  isSameChoice(choiceBy(tactics, train), choice);

/** `usualSets` are tactics that players are told to follow together. The first holds them all. */
export function standInFor(episode: FlatlandEpisode, usualSets: RailTactic[][]) {
  const playerAt = (seat: number) => policyAt(episode, seat, Infinity) ?? seat;
  const studyOf = memoize((player: string | number) => {
    const { choices, standing } = follow(
      episode,
      SEATS.filter((seat) => playerAt(seat) === player),
    );
    const followed = followedIn(choices, usualSets);
    // By turn: the trains whose orders were the player's own idea.
    const unexplained = standing.map(() => 0);
    for (const recorded of choices)
      if (!explains(followed, recorded)) unexplained[recorded.turn] |= only(recorded.train.index);
    return { followed, standing, unexplained };
  });

  return (world: World, seat: number, turn: number, decision: FlatlandDecision): FlatlandDecision => {
    const { followed, standing, unexplained } = studyOf(playerAt(seat));
    // Past the last turn that counts, nothing is known of the player but their orders.
    if (!standing[turn]) return decision;
    const steered = followed.length > 0 ? world.trainsOf(seat) & ~unexplained[turn] : 0;
    for (const train of steered ? trainsSeenBy(world, seat) : []) {
      if (!has(steered, train.index)) continue;
      const choice = choiceBy(followed, train);
      if (!isSameChoice(choice, train.choiceOf(orderFor(world, decision, train.index))))
        decision = withOrder(decision, train.index, choice.order);
    }
    const { orders, viaPending } = standing[turn];
    for (const train of membersOf(world.trainsOf(seat) & ~steered)) {
      if (sameOrder(world.orderOf(train), orders[train])) continue;
      const order = orderFor(world, decision, train);
      const isSpent = order.verb === Verb.route && sameOrder(order, orders[train]) && !has(viaPending, train);
      if (isSpent || has(world.state.sets[Trains.viaPending], train))
        decision = withOrder(decision, train, RUN);
    }
    return decision;
  };
}

function follow(episode: FlatlandEpisode, seats: number[]) {
  const rehearsal = rehearsalOf(episode);
  const world = rehearsal.simulation;
  const recorded = flatlandPlay.recorded(episode);
  const choices: RecordedChoice[] = [];
  /** By turn: what was in force before that turn's orders. */
  const standing: { orders: Order[]; viaPending: TrainSet }[] = [];
  for (let turn = FIRST_TURN; !rehearsal.isOver(); turn++) {
    const decisions = SEATS.map((seat) => recorded(seat, turn));
    const orders = world.trains.map((_, train) => world.orderOf(train));
    standing[turn] = { orders, viaPending: world.state.sets[Trains.viaPending] };
    for (const seat of seats.filter((seat) => decisions[seat].source !== "fallback")) {
      for (const train of trainsSeenBy(world, seat))
        choices.push({ turn, train, choice: train.choiceOf(orderFor(world, decisions[seat], train.index)) });
    }
    rehearsal.playTurn(turn, decisions);
  }
  return { choices, standing };
}

/** The tactics that explain most of a player's choices. None, unless some explain more than plain running does. */
function followedIn(choices: RecordedChoice[], usualSets: RailTactic[][]): RailTactic[] {
  const explained = memoize((some: RailTactic[]) =>
    sumBy(choices, (recorded) => Number(explains(some, recorded))),
  );
  let kept: RailTactic[] = [];
  for (const tactic of usualSets[0]) kept = maxBy([kept, [...kept, tactic]], explained)!;
  // One episode may never call on a tactic, so a usual set that explains as much is the better guess.
  return kept.length > 0 ? maxBy([...usualSets, kept], explained)! : [];
}
