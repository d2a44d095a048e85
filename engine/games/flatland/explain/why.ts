import type { Why } from "../../../core/explainer.ts";
import { sentences } from "../../../text/phrases.ts";
import { link, moment, prose, type Prose } from "../../../text/prose.ts";
import { chainFrom, nextMove, waitsFor, type Knot } from "../analysis/knots.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import { Reason, REASON_NAMES, Trains, type ReasonName } from "../rules/state.ts";
import { has, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { deadlockOrigin, escapeWords, lastToCommit } from "./incidents.ts";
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
} from "./words.ts";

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
  const steps: Prose[] = [];
  for (let index = 0; index < trains.length; index++) {
    let end = index;
    while (
      index > 0 &&
      end < (loopsTo === NONE ? trains.length : loopsTo) &&
      isQueueing(world, knot, trains[end])
    )
      end++;
    if (end - index >= SHORTEST_QUEUE) {
      const queue = trainList(trains.slice(index, end).map(trainId));
      steps.push(prose`${queue} queue nose to tail behind ${trainLink(trains[end])}.`);
      index = end - 1;
    } else {
      const blocked = waitsFor(world, knot, trains[index]) !== NONE;
      steps.push(blocked ? waitWords(world, knot, trains[index]) : ownWords(world, trains[index]));
    }
  }
  const cycle = loopsTo === NONE ? null : trains.slice(loopsTo);
  return {
    steps,
    ...(cycle ? cycleCause(context, world, knot, cycle, train) : rootCause(context, world, trains)),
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
  const opposed = inKnot
    ? has(world.opposing(world.positionOf(train), move), blocker)
    : reason === "interlock";
  const stands = state.cell[blocker] === cellOf(move) ? "stands" : "stood";
  const obstacle = opposed
    ? prose`${other} is coming the other way in ${surroundingLink(network, cellOf(move))}`
    : prose`${other} ${stands} in its next cell, ${whereabouts(network, cellOf(move))}`;
  if (ALSO_STOPPED[reason])
    return prose`${name} ${ALSO_STOPPED[reason]}, and could not go on anyway: ${obstacle}.`;
  if (!has(state.sets[Trains.refused], train)) return prose`${name} can get no further: ${obstacle}.`;
  return prose`${name} ${opposed ? "is refused by the interlock" : "is blocked"}: ${obstacle}.`;
}

/** A train that waits for nobody. */
function ownWords(world: World, train: number): Prose {
  const { network, state, config } = world;
  const { seat, earliestDeparture, ticksPerCell, origin, target } = world.trains[train];
  const name = trainLink(train);
  const cell = state.cell[train];
  const where = cell === NONE ? prose`at ${stationLink(network, origin)}` : whereabouts(network, cell);
  const turn = turnLink(config.turnTicks, state.orderedAt[train] / config.turnTicks + 1, trainId(train));
  const order = prose`${dispatcherLink(seat)}'s order of ${turn}`;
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
      return prose`${name} broke down ${where} at ${moment(state.brokeAt[train], trainId(train))}, and will be repaired in ${ticksText(state.malfunctionLeft[train])}.`;
    case "crossing":
      return prose`${name} is crossing its cell ${where}: ${state.progress[train]} of ${ticksText(ticksPerCell)}.`;
    case "arrived":
      return prose`${name} arrived at ${stationLink(network, target)} at ${moment(state.movedAt[train], trainId(train))}, ${punctuality(world.ticksLate(train))}.`;
    default:
      return prose`${name} moved ${COMPASS[state.heading[train]]} this tick, and is ${where}.`;
  }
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
  const { permanentTick } = deadlock;
  return {
    conclusion: sentences(
      prose`${lead}.`,
      deadlockOrigin(context, deadlock, world.tick),
      permanentTick !== null && permanentTick <= world.tick
        ? ["No order can free them now."]
        : escapeWords(world, knot, cycle, "has"),
    ),
    began: { tick: committedTick, ref: unit },
  };
}

function rootCause(context: ExplainerContext, world: World, chain: number[]): Omit<Why, "steps"> {
  const { state } = world;
  const root = chain[chain.length - 1];
  const ref = trainId(root);
  const explains = (words: Prose) => (chain.length > 1 ? words : null);

  const escaping = context.deadlockOf(root, world.tick);
  if (escaping) {
    const { unit, committedTick } = lastToCommit(escaping);
    const { joinedTick } = escaping.members.find((member) => member.unit === ref)!;
    return {
      conclusion: prose`${link(ref)} has been in a deadlock since ${moment(joinedTick, ref)}, and has yet to move, but the cycle no longer blocks its way.`,
      began: { tick: committedTick, ref: unit },
    };
  }
  switch (REASON_NAMES[state.reason[root]]) {
    case "broken":
      return {
        conclusion: explains(
          prose`The root cause is ${link(ref)}'s breakdown. This is a queue, not a deadlock.`,
        ),
        began: { tick: state.brokeAt[root], ref },
      };
    case "held":
    case "parked":
    case "noRoute":
      return {
        conclusion: explains(
          prose`The root cause is ${dispatcherLink(world.trains[root].seat)}'s order to ${link(ref)}. This is a queue, not a deadlock.`,
        ),
        began: { tick: state.orderedAt[root] + 1, ref },
      };
    default: {
      const stalled = state.stalledTicks[chain[0]];
      const justLeft =
        has(state.sets[Trains.moved], root) && chain.length > 1 && chain[chain.length - 2] < root;
      return {
        conclusion: explains(
          sentences(
            prose`This is ordinary traffic, with ${link(ref)} at its head.`,
            justLeft && ["Trains move in number order, so it moved only after the one behind had tried."],
          ),
        ),
        began: stalled > 0 ? { tick: world.tick - stalled + 1, ref: trainId(chain[0]) } : null,
      };
    }
  }
}
