import { factSection, lazySection, type Facts, type Sheet } from "../../../analysis/explaining.ts";
import type { Section } from "../../../core/explainer.ts";
import { joined, shares } from "../../../text/phrases.ts";
import { counted, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { CONDITION_LABELS, conditionOf } from "../analysis/conditions.ts";
import type { Knot } from "../analysis/knots.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import { journeyOf } from "../rules/routes.ts";
import { REASON_NAMES, Status } from "../rules/state.ts";
import { trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { turnOfOrder, type ExplainerContext } from "./context.ts";
import { explainWhy } from "./why.ts";
import {
  COMPASS,
  dispatcherLink,
  orderWords,
  placeLink,
  placeNameAt,
  punctuality,
  stationLink,
  ticksText,
  trainLink,
  turnLink,
  whereabouts,
} from "../words.ts";

export function inspectTrain(context: ExplainerContext, world: World, knot: Knot, train: number): Sheet {
  const { halt, block } = conditionOf(world, knot, train);
  return {
    title: trainId(train),
    kind: "Train",
    seat: world.trains[train].seat,
    status: trainStatus(world, knot, train),
    trouble: block !== null || halt === "broken",
    why: explainWhy(context, world, knot, train),
    sections: [
      journey(world, train),
      timetable(context, world, train),
      ...(world.tick > 0 ? [timeSpent(context, world, train)] : []),
    ],
  };
}

/** What a train is doing, in a few words. */
export function trainStatus(world: World, knot: Knot, train: number): Prose {
  const { halt, block } = conditionOf(world, knot, train);
  if (block !== "deadlocked" && block !== "trapped") return doingWords(world, train);
  const label = CONDITION_LABELS[block];
  if (!halt) return [label];
  return block === "deadlocked"
    ? [`${label}, and ${halt === "held" ? "stopped by its order" : "broken down"}`]
    : prose`${doingWords(world, train)}; ${label.toLowerCase()}`;
}

function doingWords(world: World, train: number): Prose {
  const { state, network } = world;
  const { target, earliestDeparture } = world.trains[train];
  const blocker = trainLink(state.blocker[train]);
  switch (REASON_NAMES[state.reason[train]]) {
    case "notDue":
      return prose`Due to depart at tick ${Math.max(1, earliestDeparture)}`;
    case "platformOccupied":
      return prose`Waiting for ${blocker} to clear its platform`;
    case "held":
      return [state.status[train] === Status.waiting ? "Held before departure" : "Held"];
    case "parked":
      return prose`Parked in ${placeLink(world.orderOf(train).goal.place!)}`;
    case "noRoute":
      return ["Stopped with no route"];
    case "broken":
      return prose`Broken down, repaired in ${ticksText(state.malfunctionLeft[train])}`;
    case "cellOccupied":
      return prose`Blocked by ${blocker}`;
    case "interlock":
      return prose`Refused by the interlock, for oncoming ${blocker}`;
    case "arrived":
      return prose`Arrived ${punctuality(world.ticksLate(train))}`;
    default:
      return prose`Running to ${stationLink(network, target)}`;
  }
}

function journey(world: World, train: number): Section {
  const { state, network, config } = world;
  const { seat, origin, target, ticksPerCell } = world.trains[train];
  const [cell, stalled] = [state.cell[train], state.stalledTicks[train]];
  const turn = turnLink(config.turnTicks, turnOfOrder(world, train), trainId(train));
  const underWay = (): Facts => ({
    Order: prose`${orderWords(network, world.orderOf(train))}${world.tick > 0 ? prose`, since ${turn}` : ""}`,
    Position: cell !== NONE && prose`${whereabouts(network, cell)}, heading ${COMPASS[state.heading[train]]}`,
    Route: routeWords(world, train),
    Refused: stalled > 0 && `${ticksText(stalled)} in a row`,
  });
  return factSection("Journey", {
    Owner: dispatcherLink(seat),
    Journey: prose`${stationLink(network, origin)} to ${stationLink(network, target)}`,
    Speed: ticksPerCell === 1 ? "a cell every tick" : `a cell every ${ticksPerCell} ticks`,
    ...(state.status[train] !== Status.arrived && underWay()),
  });
}

function routeWords(world: World, train: number): Prose {
  const { network } = world;
  const { ordered, onward } = journeyOf(world, train);
  const cells = [...ordered, ...onward].map(cellOf);
  const names = new Set(cells.map((cell) => placeNameAt(network, cell)));
  names.delete(world.trains[train].target);
  const places = [...names].flatMap((name) => network.places.get(name ?? "") ?? []);
  const via =
    places.length > 0
      ? prose` by ${listOf(places.map((place) => ({ ...placeLink(place), label: place.name })))}`
      : "";
  return prose`${counted(cells.length, "cell")}${via}${onward.length > 0 ? ", once it is told to run" : ""}`;
}

function timetable({ findings }: ExplainerContext, world: World, train: number): Section {
  const { state } = world;
  const { earliestDeparture, scheduledArrival } = world.trains[train];
  const at = (tick: number) =>
    tick >= 0 && tick <= findings.through ? tickLink(tick, trainId(train)) : `tick ${tick}`;
  const [isWaiting, hasArrived] = [Status.waiting, Status.arrived].map((one) => state.status[train] === one);
  return factSection("Timetable", {
    "May depart": isWaiting && at(Math.max(1, earliestDeparture)),
    Departed: !isWaiting && at(state.departedAt[train]),
    Due: at(scheduledArrival),
    Arrived: hasArrived && prose`${at(state.movedAt[train])}, ${punctuality(world.ticksLate(train))}`,
    "If nothing stops it": !hasArrived && outlookWords(earliestArrival(world, train), scheduledArrival),
  });
}

const outlookWords = (arrival: number, due: number): Prose =>
  prose`arrives at tick ${arrival}, ${arrival <= due ? `${ticksText(due - arrival)} to spare` : punctuality(arrival - due)}`;

/** If nothing holds it up from now on. */
function earliestArrival(world: World, train: number): number {
  const { progress, malfunctionLeft, status } = world.state;
  const { ticksPerCell, earliestDeparture } = world.trains[train];
  const { ordered, onward } = journeyOf(world, train);
  const ready =
    status[train] === Status.waiting
      ? Math.max(world.tick, earliestDeparture - 1)
      : world.tick + Math.max(0, malfunctionLeft[train] - 1);
  return (
    ready + (ordered.length + onward.length) * ticksPerCell - Math.min(progress[train], ticksPerCell - 1)
  );
}

const timeSpent = (context: ExplainerContext, { tick }: World, train: number): Section =>
  lazySection("Its time so far", () => {
    const { causes, faults } = context.ledger.at(tick).rows()[train];
    const told = (id: string) => {
      const waitedOn = faults[id]?.some((ticks) => ticks > 0) && shares(context.episode, faults[id]);
      return joined("; waited on ", [[ticksText(causes[id])], waitedOn]);
    };
    return Object.fromEntries(CAUSES.map(({ id, label }) => [label, causes[id] > 0 && told(id)]));
  });
