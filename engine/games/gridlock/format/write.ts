import { checkLimit } from "../../../core/limits.ts";
import { GridlockChecker } from "../checker.ts";
import { DEPOT_COLOURS, type GridlockEpisode } from "../episode.ts";
import { emitEvents, endEvent, startEvent, withClockEvents, type GameEvent } from "../events.ts";
import { MOST_EVENTS } from "../limits.ts";
import { resultsOf } from "../results.ts";
import { TICKS_PER_SECOND } from "../rules/config.ts";
import { planFields } from "../rules/plan.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { cityObject } from "./city-object.ts";
import { ENVELOPE } from "./envelope.ts";
import { printJson } from "./json.ts";
import { vansToBytes } from "./keyframes.ts";

export function episodeToFile(episode: GridlockEpisode): Uint8Array {
  const { config, seats, checks, whatIf } = episode;
  const file = {
    ...ENVELOPE,
    seed: episode.seed,
    config: { ...config, players: seats.map(({ name }) => ({ name })) },
    city: cityObject(episode.depotAliases),
    seat_depots: episode.seatDepots,
    names: {
      players: seats.map(({ name }) => name),
      aliases: seats.map(({ alias }) => alias),
      policy_kinds: seats.map(({ kind }) => kind),
      colours: episode.seatDepots.map((depot) => DEPOT_COLOURS[depot]),
    },
    ticks_per_second: TICKS_PER_SECOND,
    turn_ticks: config.turnTicks,
    tick_count: episode.tickCount,
    plans: episode.plans.flatMap((plans, turn) =>
      plans.map((plan, seat) => {
        return {
          ...planFields(plan),
          turn,
          seat,
          source: plan.source ?? undefined,
          latency_ms: plan.latency_ms ?? undefined,
        };
      }),
    ),
    keyframes: checks.keyframes,
    vehicles_b64: btoa(vansToBytes(checks.vans)),
    events: eventsOf(episode),
    results: checks.results ?? undefined,
    // The game's reader ignores keys that it does not know.
    signalbox: whatIf ? { what_if: whatIf } : undefined,
  };
  return new TextEncoder().encode(printJson(file));
}

/** Our simulation speaks for a diverged episode only up to its last good keyframe. */
function eventsOf(episode: GridlockEpisode): GameEvent[] {
  const simulation = new GridlockSimulation(episode);
  const checker = new GridlockChecker(episode, simulation);
  const played: GameEvent[] = [];
  emitEvents(simulation, (event) => played.push(event));
  const framed = (results: Record<string, unknown>) => [
    startEvent(simulation),
    ...withClockEvents(episode.clockEvents, played),
    endEvent({ reason: episode.ending.reason, end_rule: episode.ending.rule, ...results }, episode.tickCount),
  ];

  for (let vouchedFor = 0; ; simulation.step()) {
    simulation.settle();
    checkLimit("The number of events so far", played.length, MOST_EVENTS);
    const verdict = checker.check();
    if (verdict === "match") vouchedFor = played.length;
    if (typeof verdict !== "string") {
      played.length = vouchedFor;
      return framed({ ...episode.checks.results });
    }
    if (simulation.ended) return framed({ ...resultsOf(simulation), ...episode.checks.results });
  }
}
