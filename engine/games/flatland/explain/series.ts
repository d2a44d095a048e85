import type { Gauge } from "../../../analysis/series.ts";
import { SEATS } from "../../../core/episode.ts";
import { conditionOf } from "../analysis/conditions.ts";
import { Knot } from "../analysis/knots.ts";
import { scoresOf } from "../results.ts";
import { membersOf } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

function blockedBySeat(world: World): number[] {
  const knot = new Knot(world).update();
  const isBlocked = (train: number) => conditionOf(world, knot, train).block !== null;
  return SEATS.map((seat) => membersOf(world.trainsOf(seat)).filter(isBlocked).length);
}

export const GAUGES: Gauge<World>[] = [
  { id: "onTime", label: "On time", read: ({ state }) => state.onTimeBySeat },
  { id: "arrived", label: "Arrived", read: ({ state }) => state.arrivedBySeat },
  { id: "blocked", label: "Trains blocked or deadlocked", read: blockedBySeat },
  { id: "score", label: "Score", read: scoresOf },
];
