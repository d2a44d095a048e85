import { lazySection, type Sheet } from "../../../analysis/explaining.ts";
import type { Section } from "../../../core/explainer.ts";
import { shares } from "../../../text/phrases.ts";
import { counted, listOf, moment, prose, type Prose } from "../../../text/prose.ts";
import { CONDITION_LABELS, conditionOf } from "../analysis/conditions.ts";
import type { Knot } from "../analysis/knots.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import { journeyOf } from "../rules/routes.ts";
import { REASON_NAMES, Status } from "../rules/state.ts";
import { trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { explainWhy } from "./why.ts";
import {
  COMPASS,
  dispatcherLink,
  orderWords,
  placeLink,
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
  const facts = [
    { label: "Owner", value: prose`${dispatcherLink(seat)}` },
    { label: "Journey", value: prose`${stationLink(network, origin)} to ${stationLink(network, target)}` },
    {
      label: "Speed",
      value: [ticksPerCell === 1 ? "a cell every tick" : `a cell every ${ticksPerCell} ticks`],
    },
  ];
  if (state.status[train] === Status.arrived) return { title: "Journey", facts };

  const turn = turnLink(config.turnTicks, state.orderedAt[train] / config.turnTicks + 1, trainId(train));
  const since = world.tick > 0 ? prose`, since ${turn}` : "";
  facts.push({ label: "Order", value: prose`${orderWords(network, world.orderOf(train))}${since}` });
  if (state.cell[train] !== NONE) {
    const value = prose`${whereabouts(network, state.cell[train])}, heading ${COMPASS[state.heading[train]]}`;
    facts.push({ label: "Position", value });
  }
  facts.push({ label: "Route", value: routeWords(world, train) });
  if (state.stalledTicks[train] > 0) {
    facts.push({ label: "Refused", value: prose`${ticksText(state.stalledTicks[train])} in a row` });
  }
  return { title: "Journey", facts };
}

function routeWords(world: World, train: number): Prose {
  const { network } = world;
  const { ordered, onward } = journeyOf(world, train);
  const cells = [...ordered, ...onward].map(cellOf);
  const names = new Set(
    cells.map((cell) => network.labels.get(cell) ?? network.sidings.get(network.edgeAt[cell])),
  );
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
    tick >= 0 && tick <= findings.through ? moment(tick, trainId(train)) : `tick ${tick}`;
  const facts = [
    state.status[train] === Status.waiting
      ? { label: "May depart", value: prose`${at(Math.max(1, earliestDeparture))}` }
      : { label: "Departed", value: prose`${at(state.departedAt[train])}` },
    { label: "Due", value: prose`${at(scheduledArrival)}` },
  ];
  if (state.status[train] === Status.arrived) {
    facts.push({
      label: "Arrived",
      value: prose`${at(state.movedAt[train])}, ${punctuality(world.ticksLate(train))}`,
    });
  } else {
    const tick = earliestArrival(world, train);
    const margin = scheduledArrival - tick;
    const verdict = margin >= 0 ? `${ticksText(margin)} to spare` : punctuality(-margin);
    facts.push({ label: "If nothing stops it", value: prose`arrives at tick ${tick}, ${verdict}` });
  }
  return { title: "Timetable", facts };
}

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
    return CAUSES.filter(({ id }) => causes[id] > 0).map(({ id, label }) => {
      const waitedOn = faults[id]?.some((ticks) => ticks > 0)
        ? prose`; waited on ${shares(context.episode, faults[id])}`
        : "";
      return { label, value: prose`${ticksText(causes[id])}${waitedOn}` };
    });
  });
