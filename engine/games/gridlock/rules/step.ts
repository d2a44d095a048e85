import { SEAT_COUNT } from "../../../core/episode.ts";
import { LANE_COUNT, NONE } from "./city.ts";
import { orderPeriod, releasePeriod } from "./config.ts";
import { putInForce, reprice } from "./costs.ts";
import { finishLoading, placeOrders, startLoading } from "./depots.ts";
import { changeSignals, move } from "./movement.ts";
import type { Plan } from "./plan.ts";
import { nextOutput } from "./random.ts";
import { release } from "./release.ts";
import { queueReplan, replan } from "./routing.ts";
import { serve } from "./service.ts";
import type { State } from "./state.ts";
import {
  countBlocked,
  emptyWindow,
  flagGridlocks,
  flagJams,
  GRIDLOCK_FULL_LANES,
  publish,
  PUBLISH_TICKS,
} from "./statistics.ts";

/** Step 0 of a tick. "The state at tick t" comes after it, and is what step 1's keyframe records. */
export function startTurn(state: State, plans: Plan[]): void {
  const { noise, generator, delivered } = state;
  state.turn[0]++;
  putInForce(state, plans);
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    for (let lane = 0; lane < LANE_COUNT; lane++) noise[lane * SEAT_COUNT + seat] = nextOutput(generator) & 3;
  }
  for (let lane = 0; lane < LANE_COUNT; lane++) reprice(state, lane);
  emptyWindow(state);
  for (let van = 0; van < state.vanCount; van++) if (state.lane[van] !== NONE) queueReplan(state, van);
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    state.deliveredInTurnBefore[seat] = delivered[seat] - state.deliveredAtTurnStart[seat];
    state.deliveredAtTurnStart[seat] = delivered[seat];
  }
  state.observer?.turnStarted?.();
}

/** The rest of the tick, under the rules' own numbers. */
export function playTick(state: State): void {
  const { config, cache } = state;
  const tick = state.tick[0];
  const isOrderTick = tick % orderPeriod(config) === 0;
  const isMovementTick = tick % config.moveTicks === 0;
  if (tick === cache.nextAspectTick[0]) changeSignals(state);

  if (isOrderTick) placeOrders(state); // 2
  if (tick === cache.nextLoadedTick[0]) finishLoading(state); // 3
  if (isOrderTick || tick === cache.dockedTick[0] + 1) startLoading(state); // 3
  if (tick % releasePeriod(config) === 0) release(state); // 4
  if (isMovementTick) move(state); // 5
  if (tick % config.serviceTicks === 0) serve(state); // 6
  if (state.replanLength[0] > 0) replan(state); // 7
  if (isMovementTick) countBlocked(state); // 8a
  if (cache.hasJamSuspects[0]) flagJams(state); // 8b
  if (cache.fullLaneCount[0] >= GRIDLOCK_FULL_LANES) flagGridlocks(state); // 8c
  if (tick % PUBLISH_TICKS === 0) publish(state); // 8d

  state.tick[0] = tick + 1;
}

// When the phases above run, for those who watch the step and would sleep in between.

/** The next tick to be played, from this one on, that is a multiple of `period`. */
const nextEvery = ({ tick }: State, period: number): number =>
  tick[0] + period - 1 - ((tick[0] - 1) % period);

/** The next tick that can change a note on the road: signals, movement or service. */
export const nextRoadTick = (state: State): number =>
  Math.min(
    state.cache.nextAspectTick[0],
    nextEvery(state, state.config.moveTicks),
    nextEvery(state, state.config.serviceTicks),
  );

/** The next tick that can change what holds a ready van in its depot. */
export const nextReleaseTick = (state: State): number => nextEvery(state, releasePeriod(state.config));

export const hasJustServed = ({ tick, config }: State): boolean => (tick[0] - 1) % config.serviceTicks === 0;
