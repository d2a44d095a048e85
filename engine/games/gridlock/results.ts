import { range, sum, sumBy } from "es-toolkit";
import { SEATS, type DecisionSource, type Outcome } from "../../core/episode.ts";
import { DEPOT_COLOURS, outcomeOf, type GridlockEpisode } from "./episode.ts";
import { nodePair, NONE } from "./rules/city.ts";
import { TICKS_PER_SECOND } from "./rules/config.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";
import type { State } from "./rules/state.ts";
import { wholePercent } from "./rules/statistics.ts";
import { fleetOf, STALL_TICKS } from "./rules/vans.ts";

const FALLBACK_CAUSES = ["timeout", "parse_error", "transport_error", "no_credentials", "budget_guard"];

/** After a fault the game scores every seat 0, whatever it delivered. */
export const outcome = ({ state, episode: { ending } }: GridlockSimulation): Outcome =>
  ending.reason === "fault"
    ? { ...outcomeOf([0, 0, 0, 0], ending), forfeited: [...state.delivered] }
    : outcomeOf([...state.delivered], ending);

export const meanTripSeconds = ({ tripTicks, delivered }: State, seat: number): number =>
  delivered[seat] > 0 ? tripTicks[seat] / delivered[seat] / TICKS_PER_SECOND : 0;

function stalledTicks(state: State, seat: number): number {
  const stallSoFar = (van: number) =>
    state.lane[van] === NONE ? 0 : Math.max(0, state.tick[0] - state.movedTick[van] - STALL_TICKS);
  return state.stalledTicks[seat] + sumBy(fleetOf(state, seat), stallSoFar);
}

/** Of the turns begun so far. */
export const turnsDecidedBy = (
  { episode, state }: GridlockSimulation,
  seat: number,
  source: DecisionSource,
): number[] => range(state.turn[0] + 1).filter((turn) => episode.plans[turn][seat].source === source);

export const turnCountsOf = ({ plans }: GridlockEpisode, source: DecisionSource): number[] =>
  SEATS.map((seat) => plans.filter((turn) => turn[seat].source === source).length);

/** The game adds the guard's own event to every seat, scripted ones too. */
function fallbackCauses({ clockEvents }: GridlockEpisode, seat: number): Record<string, number> {
  const causes = clockEvents.map((event) =>
    event.type === "budget_guard" ? event.type : event.seat === seat ? event.cause : null,
  );
  return Object.fromEntries(
    FALLBACK_CAUSES.map((name) => [name, causes.filter((cause) => cause === name).length]),
  );
}

/** The game's results object, in its key order. */
export function resultsOf(simulation: GridlockSimulation) {
  const { state, episode } = simulation;
  const { scores, wins } = outcome(simulation);
  return {
    names: episode.seats.map(({ name }) => name),
    aliases: episode.seats.map(({ alias }) => alias),
    colours: state.setup.depots.map((depot) => DEPOT_COLOURS[depot]),
    depots: [...state.homes].map(nodePair),
    policy_kinds: episode.seats.map(({ kind }) => kind),
    scores,
    win: wins,
    delivered: scores,
    total_delivered: sum(scores),
    orders_created: [...state.ordersCreated],
    backlog_final: [...state.backlog],
    mean_trip_seconds: SEATS.map((seat) => Math.round(meanTripSeconds(state, seat) * 10) / 10),
    stalled_vehicle_seconds: SEATS.map((seat) => Math.floor(stalledTicks(state, seat) / TICKS_PER_SECOND)),
    own_stall_pct: SEATS.map((seat) => wholePercent(state.blocked[seat], state.opportunities[seat])),
    vans: SEATS.map(() => state.config.fleetSize),
    jam_index_mean: Math.floor(state.jamIndexSum[0] / Math.max(1, state.jamIndexSamples[0])),
    jam_index_peak: state.jamIndexPeak[0],
    gridlock_events: state.gridlockEvents[0],
    turns_llm: turnCountsOf(episode, "llm"),
    fallback_turns: turnCountsOf(episode, "fallback"),
    fallback_causes: SEATS.map((seat) => fallbackCauses(episode, seat)),
    reason: episode.ending.reason,
    end_rule: episode.ending.rule,
    final_tick: simulation.tick,
    final_turn: Math.max(0, state.turn[0]),
    seed: episode.seed,
    winner: wins.includes(true) ? wins.indexOf(true) : null,
  };
}
