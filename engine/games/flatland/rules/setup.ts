import { range } from "es-toolkit";
import { ownerOf, trainCountOf, type Config } from "./config.ts";
import { positionOf } from "./grid.ts";
import { startHeading, STATIONS, type Network } from "./network.ts";
import { SetupStream } from "./random.ts";
import { goalNamed, type Goal } from "./routing.ts";

const MOST_TARGET_DRAWS = 200;

/** What never changes about a train. */
export interface Train {
  seat: number;
  /** Its platform and heading, as a position. */
  start: number;
  /** Station letters. */
  origin: string;
  target: string;
  /** The routes to its target. */
  goal: Goal;
  plannedCells: number;
  ticksPerCell: number;
  earliestDeparture: number;
  scheduledArrival: number;
}

/** Deals out platforms, targets, speeds and departures, in that order, from one stream. */
export function drawTrains(config: Config, network: Network): Train[] {
  const stream = new SetupStream(config.seed);
  const indices = range(trainCountOf(config));

  const platforms = stream.shuffle(STATIONS.flatMap((station) => network.places.get(station)!.cells));
  const journeys = indices.map((train) => drawJourney(stream, network, platforms[train], config));
  const speeds = stream.shuffle(indices.map((index) => 1 + Math.floor(index / config.trainsPerSeat)));
  const departures = stream.shuffle([...indices]);

  return journeys.map(({ start, origin, target, goal, plannedCells }, train) => {
    const ticksPerCell = speeds[train];
    const earliestDeparture = config.departStagger * departures.indexOf(train);
    return {
      seat: ownerOf(config, train),
      start,
      origin,
      target,
      goal,
      plannedCells,
      ticksPerCell,
      earliestDeparture,
      scheduledArrival: earliestDeparture + ticksPerCell * plannedCells + config.slackTicks,
    };
  });
}

function drawJourney(stream: SetupStream, network: Network, platform: number, { minJourneyCells }: Config) {
  const start = positionOf(platform, startHeading(network, platform));
  const origin = network.labels.get(platform)!;
  const others = STATIONS.filter((station) => station !== origin);
  const draw = () => {
    const target = others[stream.below(others.length)];
    const goal = goalNamed(network, target);
    return { start, origin, target, goal, plannedCells: goal.distance[start] };
  };
  let farthest = draw();
  for (let draws = 1; draws < MOST_TARGET_DRAWS && farthest.plannedCells < minJourneyCells; draws++) {
    const candidate = draw();
    if (candidate.plannedCells > farthest.plannedCells) farthest = candidate;
  }
  return farthest;
}
