import { conditionOf, type Condition } from "../../../../engine/games/flatland/analysis/conditions.ts";
import { nextMove, type Knot } from "../../../../engine/games/flatland/analysis/knots.ts";
import { headingOf, NONE, positionOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { Status } from "../../../../engine/games/flatland/rules/state.ts";
import type { World } from "../../../../engine/games/flatland/rules/world.ts";
import type { FlatlandFrame } from "../../../../engine/games/flatland/types.ts";
import { OFF_MAP } from "../../moves.ts";
import { placeOf, type TrackLayout } from "./layout.ts";

/** A train as it is drawn, whether simulated or recorded. */
export interface TrainLook extends Condition {
  train: number;
  seat: number;
  ticksPerCell: number;
  place: number;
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
  const places = placesOf(world);
  return world.trains.map(({ seat, ticksPerCell, scheduledArrival }, train) => ({
    train,
    seat,
    ticksPerCell,
    place: places[train],
    ...conditionOf(world, knot, train),
    late: world.tick > scheduledArrival,
  }));
}

export const recordedTrains = ({ trains }: FlatlandFrame, layout: TrackLayout): TrainLook[] =>
  trains.map(({ train, seat, ticksPerCell, cell, heading, status, stalledTicks }) => ({
    train,
    seat,
    ticksPerCell,
    place: layout.placeAhead(positionOf(cell, heading)),
    halt: haltOf(status),
    block: stalledTicks > 0 ? "blocked" : null,
    late: false,
  }));
