import { isEqual, once } from "es-toolkit";
import type { Breakpoint } from "../../../core/explainer.ts";
import { cellsOf, type Thing } from "../refs.ts";
import { cellOf } from "../rules/grid.ts";
import { Verb } from "../rules/orders.ts";
import { journeyOf } from "../rules/routes.ts";
import { Status, Trains } from "../rules/state.ts";
import { has, membersOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { cellsWhenOrdered } from "./log.ts";

interface Trigger {
  id: string;
  label: string;
  /** The trains to which it has just happened. */
  trains(world: World): number[];
  /** Where it happened to one of them. */
  cells(world: World, train: number): number[];
}

const noted =
  (note: number) =>
  ({ state }: World) =>
    membersOf(state.sets[note]);
const cellEntered = ({ state }: World, train: number) => [cellOf(state.wanted[train])];

export function breakpoints(context: ExplainerContext): Breakpoint<World>[] {
  const rerouted = once(() => reroutings(context));
  const triggers: Trigger[] = [
    {
      id: "stalls",
      label: "Stalls",
      trains: (world) =>
        noted(Trains.refused)(world).filter((train) => world.state.stalledTicks[train] === 1),
      cells: ({ state }, train) => [state.cell[train], cellOf(state.wanted[train])],
    },
    { id: "moves", label: "Moves", trains: noted(Trains.moved), cells: cellEntered },
    {
      id: "resumes",
      label: "Moves again after a stop",
      trains: noted(Trains.resumed),
      cells: ({ state }, train) => [cellOf(state.cameFrom[train])],
    },
    { id: "order", label: "Gets a new order", trains: noted(Trains.reordered), cells: cellsWhenOrdered },
    {
      id: "route",
      label: "Gets a new route",
      trains: ({ tick }) => rerouted().get(tick) ?? [],
      cells: cellsWhenOrdered,
    },
    { id: "arrives", label: "Arrives", trains: noted(Trains.arrived), cells: cellEntered },
  ];
  return triggers.map((trigger) => ({
    id: trigger.id,
    label: trigger.label,
    test(ref) {
      const thing = context.thingAt(ref);
      return (world) =>
        trigger
          .trains(world)
          .filter((train) => (thing ? concerns(thing, trigger, world, train) : ref === null))
          .map(trainId);
    },
  }));
}

function concerns(thing: Thing, trigger: Trigger, world: World, train: number): boolean {
  if (thing.kind === "train") return train === thing.train;
  if (thing.kind === "seat") return world.trains[train].seat === thing.seat;
  return trigger.cells(world, train).some((cell) => cellsOf(thing).includes(cell));
}

/** By tick: the trains that a new order sends along other track. A hold keeps the route for when it is lifted. */
function reroutings(context: ExplainerContext): Map<number, number[]> {
  const byTick = new Map<number, number[]>();
  const start = context.at(0);
  const routes = start.trains.map((_, train) => journeyOf(start, train).ordered);
  for (let tick = 1; tick <= context.findings.through; tick++) {
    const world = context.at(tick);
    const { sets, wanted, status } = world.state;
    const changed = membersOf(sets[Trains.reordered]).filter((train) => {
      const moved = has(sets[Trains.moved], train);
      if (world.orderOf(train).verb === Verb.hold || (status[train] === Status.arrived && !moved))
        return false;
      const before = routes[train];
      routes[train] = [...(moved ? [wanted[train]] : []), ...journeyOf(world, train).ordered];
      return !isEqual(before, routes[train]);
    });
    if (changed.length > 0) byTick.set(tick, changed);
    for (const train of membersOf(sets[Trains.moved])) routes[train].shift();
  }
  return byTick;
}
