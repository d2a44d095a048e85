import { NONE } from "./city.ts";
import { planRoute } from "./routing.ts";
import type { State } from "./state.ts";

export function queueReplan(state: State, van: number): void {
  if (state.awaitsReplan[van]) return;
  state.awaitsReplan[van] = 1;
  state.replanQueue[(state.replanStart[0] + state.replanLength[0]++) % state.vanCount] = van;
}

/** A van that has docked since it was queued gets no route, but still uses up some of the budget. */
export function replan(state: State): void {
  for (let budget = state.config.routeBudgetPerTick; budget > 0 && state.replanLength[0] > 0; budget--) {
    const van = state.replanQueue[state.replanStart[0]];
    state.replanStart[0] = (state.replanStart[0] + 1) % state.vanCount;
    state.replanLength[0]--;
    state.awaitsReplan[van] = 0;
    if (state.lane[van] === NONE || !planRoute(state, van)) continue;
    state.reroutedTick[van] = state.shiftedTick[0] = state.tick[0];
  }
}
