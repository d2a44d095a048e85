import { nextMove, type Knot } from "../../../../engine/games/flatland/analysis/knots.ts";
import { headingOf, NONE, positionOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { Status } from "../../../../engine/games/flatland/rules/state.ts";
import { has } from "../../../../engine/games/flatland/rules/trains.ts";
import type { World } from "../../../../engine/games/flatland/rules/world.ts";
import type { FlatlandFrame } from "../../../../engine/games/flatland/types.ts";
import { OFF_MAP } from "../../moves.ts";
import { placeOf, type TrackLayout } from "./layout.ts";

/** A train as it is drawn, whether simulated or recorded. */
export interface TrainLook {
  train: number;
  seat: number;
  ticksPerCell: number;
  place: number;
  /** What stops it by itself, and what others do to it. */
  halt: "held" | "broken" | null;
  block: "stalled" | "deadlocked" | null;
  late: boolean;
}

const haltOf = (status: number): TrainLook["halt"] =>
  status === Status.held ? "held" : status === Status.malfunctioning ? "broken" : null;

export const placesOf = (world: World): Int32Array =>
  world.state.cell.map((cell, train) =>
    cell === NONE ? OFF_MAP : placeOf(world.positionOf(train), headingOf(nextMove(world, train))),
  );

/** Every train, with `OFF_MAP` for those not on the grid. */
export function simulatedTrains(world: World, knot: Knot): TrainLook[] {
  const { status, stalledTicks } = world.state;
  const places = placesOf(world);
  return world.trains.map(({ seat, ticksPerCell, scheduledArrival }, train) => {
    const deadlocked = knot.cycles.some((cycle) => has(cycle, train));
    return {
      train,
      seat,
      ticksPerCell,
      place: places[train],
      halt: haltOf(status[train]),
      block: deadlocked ? "deadlocked" : stalledTicks[train] > 0 ? "stalled" : null,
      late: world.tick > scheduledArrival,
    };
  });
}

export const recordedTrains = ({ trains }: FlatlandFrame, layout: TrackLayout): TrainLook[] =>
  trains.map(({ train, seat, ticksPerCell, cell, heading, status, stalledTicks }) => ({
    train,
    seat,
    ticksPerCell,
    place: layout.placeAhead(positionOf(cell, heading)),
    halt: haltOf(status),
    block: stalledTicks > 0 ? "stalled" : null,
    late: false,
  }));
