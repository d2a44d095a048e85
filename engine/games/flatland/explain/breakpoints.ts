import type { Breakpoint } from "../../../core/explainer.ts";
import type { Ref } from "../../../text/prose.ts";
import { cellsOf, parseRef } from "../refs.ts";
import { cellOf } from "../rules/grid.ts";
import { Verb } from "../rules/orders.ts";
import { Trains } from "../rules/state.ts";
import { has, membersOf } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

const noted = ({ state }: World, note: number) => membersOf(state.sets[note]);

/** Each condition gives the trains to which it has just happened. */
const CONDITIONS: [id: string, label: string, trains: (world: World) => number[]][] = [
  [
    "stalls",
    "Stalls",
    (world) => noted(world, Trains.refused).filter((train) => world.state.stalledTicks[train] === 1),
  ],
  ["moves", "Moves", (world) => noted(world, Trains.moved)],
  ["resumes", "Moves again after a stop", (world) => noted(world, Trains.resumed)],
  ["order", "Gets a new order", (world) => noted(world, Trains.reordered)],
  [
    "route",
    "Gets a new route",
    (world) => [
      ...noted(world, Trains.reordered).filter((train) => world.orderOf(train).verb !== Verb.hold),
      ...noted(world, Trains.passedVia),
    ],
  ],
  ["arrives", "Arrives", (world) => noted(world, Trains.arrived)],
];

export function breakpoints({ network, trains }: World): Breakpoint<World>[] {
  /** A place is concerned with the trains that are on it, or have just asked for it. */
  const concerns = (ref: Ref | null): ((world: World, train: number) => boolean) => {
    const thing = ref === null ? null : parseRef(ref, network, trains.length);
    if (!thing) return () => ref === null;
    if (thing.kind === "train") return (_, train) => train === thing.train;
    if (thing.kind === "seat") return (_, train) => trains[train].seat === thing.seat;
    const cells = cellsOf(thing);
    return ({ state: { cell, wanted, sets } }, train) =>
      cells.includes(cell[train]) ||
      (has(sets[Trains.refused] | sets[Trains.arrived], train) && cells.includes(cellOf(wanted[train])));
  };
  return CONDITIONS.map(([id, label, affected]) => ({
    id,
    label,
    test(ref) {
      const matches = concerns(ref);
      return (world) => affected(world).some((train) => matches(world, train));
    },
  }));
}
