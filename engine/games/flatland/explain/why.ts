import { takeWhile } from "es-toolkit";
import type { Why } from "../../../core/explainer.ts";
import { sentences } from "../../../text/phrases.ts";
import { link, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { lastToCommit, type Deadlock } from "../analysis/incidents.ts";
import { chainFrom, nextMove, trappedTrains, waitsFor, type Knot } from "../analysis/knots.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import { isStoppedByOrder, Reason, REASON_NAMES, Trains, type ReasonName } from "../rules/state.ts";
import { has, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { turnOfOrder, type ExplainerContext } from "./context.ts";
import { escapeWords } from "./free-exit.ts";
import { deadlockOrigin, forewarning } from "./incidents.ts";
import {
  COMPASS,
  dispatcherLink,
  orderWords,
  punctuality,
  stationLink,
  surroundingLink,
  ticksText,
  trainLink,
  trainList,
  turnLink,
  whereabouts,
} from "../words.ts";

/** This many trains nose to tail are told as one step. */
const SHORTEST_QUEUE = 3;

/** How a train in the knot is described when something else is stopping it too. */
const ALSO_STOPPED: Partial<Record<ReasonName, string>> = {
  held: "is held",
  parked: "is parked",
  noRoute: "has no route",
  broken: "is broken down",
};

export function explainWhy(context: ExplainerContext, world: World, knot: Knot, train: number): Why {
  const { trains, loopsTo } = chainFrom(world, knot, train);
  const leadIn = loopsTo === NONE ? trains : trains.slice(0, loopsTo);
  const steps: Prose[] = [];
  for (let index = 0; index < trains.length;) {
    const first = trains[index];
    // The train that was asked about always has a step of its own.
    const queue = index > 0 ? takeWhile(leadIn.slice(index), (one) => isQueueing(world, knot, one)) : [];
    if (queue.length >= SHORTEST_QUEUE) {
      index += queue.length;
      steps.push(
        prose`${trainList(queue.map(trainId))} queue nose to tail behind ${trainLink(trains[index])}.`,
      );
    } else {
      index++;
      const blocked = waitsFor(world, knot, first) !== NONE;
      steps.push(blocked ? waitWords(world, knot, first) : ownWords(context, world, first));
    }
  }
  const cycle = loopsTo === NONE ? null : trains.slice(loopsTo);
  return {
    steps,
    ...(cycle ? cycleCause(context, world, knot, cycle, train) : queueHead(context, world, trains)),
  };
}

const isQueueing = (world: World, knot: Knot, train: number): boolean =>
  world.state.reason[train] === Reason.cellOccupied &&
  waitsFor(world, knot, train) === world.state.blocker[train];

/** A train that waits for another. */
function waitWords(world: World, knot: Knot, train: number): Prose {
  const { network, state } = world;
  const reason = REASON_NAMES[state.reason[train]];
  const blocker = waitsFor(world, knot, train);
  const [name, other] = [trainLink(train), trainLink(blocker)];
  if (reason === "platformOccupied") {
    return prose`${name} cannot depart: ${other} was on its platform at ${stationLink(network, world.trains[train].origin)}.`;
  }
  const inKnot = has(knot.trains, train);
  const move = inKnot ? nextMove(world, train) : state.wanted[train];
  const facing = has(world.opposing(world.positionOf(train), move), blocker);
  const opposed = inKnot ? facing : reason === "interlock";
  const stands = state.cell[blocker] === cellOf(move) ? "stands" : "stood";
  const obstacle = opposed
    ? prose`${other} ${facing ? "is" : "was"} coming the other way in ${surroundingLink(network, cellOf(move))}`
    : prose`${other} ${stands} in its next cell, ${whereabouts(network, cellOf(move))}`;
  if (ALSO_STOPPED[reason])
    return prose`${name} ${ALSO_STOPPED[reason]}, and could not go on anyway: ${obstacle}.`;
  if (!has(state.sets[Trains.refused], train)) return prose`${name} can get no further: ${obstacle}.`;
  return prose`${name} ${opposed && reason === "interlock" ? "is refused by the interlock" : "is blocked"}: ${obstacle}.`;
}

/** A train that waits for nobody. */
function ownWords(context: ExplainerContext, world: World, train: number): Prose {
  const { network, state } = world;
  const { earliestDeparture, ticksPerCell, origin, target } = world.trains[train];
  const name = trainLink(train);
  const cell = state.cell[train];
  const where = cell === NONE ? prose`at ${stationLink(network, origin)}` : whereabouts(network, cell);
  const order = standingOrder(context, world, train);
  switch (REASON_NAMES[state.reason[train]]) {
    case "notDue":
      return prose`${name} is not due to leave ${stationLink(network, origin)} until tick ${Math.max(1, earliestDeparture)}.`;
    case "held":
      return prose`${name} is ${cell === NONE ? "kept from departing" : "held"} ${where} by ${order}.`;
    case "parked":
      return prose`${name} is parked ${where} by ${order}.`;
    case "noRoute":
      return prose`${name} has no route: ${order}, to ${orderWords(network, world.orderOf(train))}, leads nowhere from here.`;
    case "broken":
      return prose`${name} broke down ${where} at ${tickLink(state.brokeAt[train], trainId(train))}, and will be repaired in ${ticksText(state.malfunctionLeft[train])}.`;
    case "crossing":
      return prose`${name} is crossing its cell ${where}: ${state.progress[train]} of ${ticksText(ticksPerCell)}.`;
    case "arrived":
      return prose`${name} arrived at ${stationLink(network, target)} at ${tickLink(state.movedAt[train], trainId(train))}, ${punctuality(world.ticksLate(train))}.`;
    default:
      return prose`${name} moved ${COMPASS[state.heading[train]]} this tick, and is ${where}.`;
  }
}

/** "Alpha's order of turn 3". A seat is not said to have ordered what its fallback did. */
function standingOrder(context: ExplainerContext, world: World, train: number): Prose {
  const { seat } = world.trains[train];
  const turn = turnOfOrder(world, train);
  const giver = context.fellBack(seat, turn) ? "'s fallback order" : "'s order";
  return prose`${dispatcherLink(seat)}${giver} of ${turnLink(world.config.turnTicks, turn, trainId(train))}`;
}

function cycleCause(
  context: ExplainerContext,
  world: World,
  knot: Knot,
  cycle: number[],
  train: number,
): Omit<Why, "steps"> {
  const ids = trainList(cycle.map(trainId).sort());
  const lead = cycle.includes(train)
    ? prose`${ids} wait for each other: a deadlock`
    : prose`${trainLink(train)} is stuck behind the deadlock of ${ids}`;
  const deadlock = context.deadlockOf(cycle[0], world.tick);
  if (!deadlock) return { conclusion: prose`${lead}.`, began: null };
  const { unit, committedTick } = lastToCommit(deadlock);
  const trapped = trappedTrains(world, knot);
  return {
    conclusion: prose`${lead}.`,
    detail: sentences(
      deadlockOrigin(context, deadlock, world.tick),
      cycle.every((member) => has(trapped, member))
        ? ["No order can free them now."]
        : escapeWords(context, world, knot, cycle),
    ),
    began: { tick: committedTick, ref: unit },
  };
}

/** A chain that ends without a cycle. It may still be a deadlock in the making, or one just opened. */
function queueHead(context: ExplainerContext, world: World, chain: number[]): Omit<Why, "steps"> {
  const { tick } = world;
  const head = chain[chain.length - 1];
  const ref = trainId(head);
  const commitOf = (deadlock: Deadlock) => {
    const { unit, committedTick } = lastToCommit(deadlock);
    return committedTick <= tick ? { tick: committedTick, ref: unit } : null;
  };

  const opened = context.deadlockOf(head, tick);
  if (opened) {
    const { joinedTick } = opened.members.find((member) => member.unit === ref)!;
    return {
      conclusion: prose`${link(ref)} has not moved since it deadlocked at ${tickLink(joinedTick, ref)}, but a new order has opened the cycle.`,
      began: commitOf(opened),
    };
  }
  const { doing, began } = headState(world, chain);
  const ahead = chain.map((train) => context.deadlockAhead(train, tick)).find((found) => found);
  const conclusion = sentences(
    chain.length > 1 && prose`${link(ref)}, at the head of the queue, ${doing}.`,
    leftTooLate(world, chain) && [
      "Trains move in number order, so it moved only after the one behind had tried.",
    ],
  );
  return {
    conclusion: conclusion.length > 0 ? conclusion : null,
    detail: ahead && forewarning(context, ahead.deadlock, ahead.member, tick),
    began: (ahead && commitOf(ahead.deadlock)) ?? began,
  };
}

function headState({ state, tick }: World, chain: number[]): { doing: string; began: Why["began"] } {
  const [first, head] = [chain[0], chain[chain.length - 1]];
  const ref = trainId(head);
  const reason = state.reason[head];
  if (reason === Reason.broken) return { doing: "is broken down", began: { tick: state.brokeAt[head], ref } };
  if (isStoppedByOrder(reason))
    return { doing: "is stopped by its order", began: { tick: state.orderedAt[head] + 1, ref } };
  const stalled = state.stalledTicks[first];
  return {
    doing: reason === Reason.arrived ? "has just arrived" : "is on the move",
    began: stalled > 0 ? { tick: tick - stalled + 1, ref: trainId(first) } : null,
  };
}

/** The head left the very cell that the train behind it had been refused, in the same tick. */
function leftTooLate({ state }: World, chain: number[]): boolean {
  const [behind, head] = chain.slice(-2);
  return (
    chain.length > 1 &&
    behind < head &&
    state.reason[behind] === Reason.cellOccupied &&
    has(state.sets[Trains.moved], head)
  );
}
