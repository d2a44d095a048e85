import { cellOf, NONE, pointOf } from "./rules/grid.ts";
import { Count, Trains } from "./rules/state.ts";
import { has, membersOf, trainId, trainIds, type TrainSet } from "./rules/trains.ts";
import type { World } from "./rules/world.ts";

type Point = [x: number, y: number];
type FlagKind = "jam" | "deadlock";

/** The events that the game shows spectators, field for field. */
export type GameEvent =
  | { k: "malfunction"; train: string; cell: Point; duration: number }
  | { k: "repaired"; train: string; cell: Point }
  | { k: "depart"; train: string; slot: number; cell: Point; station: string }
  | {
      k: "arrive";
      train: string;
      slot: number;
      station: string;
      tick: number;
      onTime: boolean;
      lateness: number;
      total: number;
    }
  | { k: FlagKind | `${FlagKind}clear`; trains: string[]; cells: Point[]; tick: number; ticks: number };

/** What happened in the last tick, from the step's notes. */
export function eventsOf(world: World): GameEvent[] {
  const { state, trains, tick } = world;
  const { sets, counts } = state;
  const each = (set: number, event: (index: number, train: string) => GameEvent) =>
    membersOf(sets[set]).map((index) => event(index, trainId(index)));
  const beforeMoving = (index: number) =>
    pointOf(has(sets[Trains.moved], index) ? cellOf(state.cameFrom[index]) : state.cell[index]);

  return [
    ...each(Trains.brokeDown, (index, train) => {
      return { k: "malfunction", train, cell: beforeMoving(index), duration: state.breakdownTicks[index] };
    }),
    ...each(Trains.repaired, (index, train) => ({ k: "repaired", train, cell: beforeMoving(index) })),
    ...each(Trains.departed, (index, train) => {
      const { seat, origin } = trains[index];
      return { k: "depart", train, slot: seat, cell: beforeMoving(index), station: origin };
    }),
    ...each(Trains.arrived, (index, train) => {
      const { seat: slot, target: station } = trains[index];
      const lateness = world.ticksLate(index);
      const total = counts[Count.arrivedTotal];
      return { k: "arrive", train, slot, station, tick, onTime: lateness === 0, lateness, total };
    }),
    ...flagEvents(world, "jam", sets[Trains.previousJam], counts[Count.jamSince]),
    ...flagEvents(world, "deadlock", sets[Trains.previousDeadlock], counts[Count.deadlockSince]),
  ];
}

/** A flag speaks only when it goes up or comes down, and not when its members change. */
function flagEvents({ state, tick }: World, kind: FlagKind, before: TrainSet, since: number): GameEvent[] {
  const now = state.sets[Trains[kind]];
  if ((now === 0) === (before === 0)) return [];
  const set = now | before;
  const cells = membersOf(set).flatMap((train) =>
    state.cell[train] === NONE ? [] : [pointOf(state.cell[train])],
  );
  return [{ k: now === 0 ? `${kind}clear` : kind, trains: trainIds(set), cells, tick, ticks: tick - since }];
}
