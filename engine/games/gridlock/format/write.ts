import { toBase64 } from "@exodus/bytes/base64.js";
import { checkWrittenSize } from "../../../core/limits.ts";
import { fileMarkOf } from "../../../core/provenance.ts";
import { GridlockChecker } from "../checker.ts";
import { DEPOT_COLOURS, type GridlockEpisode } from "../episode.ts";
import { emitEvents, endEvent, startEvent } from "../events.ts";
import { resultsOf } from "../results.ts";
import { TICKS_PER_SECOND } from "../rules/config.ts";
import { planFields, type Plan } from "../rules/plan.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { cityObject } from "./city-object.ts";
import { ENVELOPE } from "./envelope.ts";
import { RawJson, printJson, printPlain } from "./json.ts";

export function episodeToFile(episode: GridlockEpisode): Uint8Array {
  const { config, seats, checks, whatIf } = episode;
  const mark = fileMarkOf(episode);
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
    // These three are most of a file, and hold no decimals.
    plans: new RawJson(printPlain(episode.plans.flatMap(planEntries))),
    keyframes: new RawJson(printPlain(checks.keyframes)),
    vehicles_b64: new RawJson(`"${toBase64(new Uint8Array(checks.vans.slice().buffer))}"`),
    events: new RawJson(`[${printedEvents(episode).join()}]`),
    results: checks.results ?? undefined,
    // The game's reader ignores keys that it does not know.
    signalbox: mark && { what_if: whatIf ?? undefined, ...mark },
  };
  return new TextEncoder().encode(printJson(file));
}

const planEntries = (plans: Plan[], turn: number) =>
  plans.map((plan, seat) => {
    const [source, latency_ms] = [plan.source ?? undefined, plan.latency_ms ?? undefined];
    return Object.assign(planFields(plan), { turn, seat, source, latency_ms });
  });

/** Our simulation speaks for a diverged episode only up to its last good keyframe. */
function printedEvents(episode: GridlockEpisode): string[] {
  const simulation = new GridlockSimulation(episode);
  const checker = new GridlockChecker(episode, simulation);
  const clockEvents = episode.clockEvents.toSorted((a, b) => a.t - b.t);
  const printed = [printJson(startEvent(simulation))];
  let [byteCount, due] = [0, 0];
  // The wall clock's events come before the others of their tick.
  const catchUp = (tick: number) => {
    for (; due < clockEvents.length && clockEvents[due].t <= tick; due++)
      printed.push(printJson(clockEvents[due]));
  };
  emitEvents(simulation, (event) => {
    catchUp(event.t);
    const text = printPlain(event);
    printed.push(text);
    // A `jamThreshold` under 6 can raise an event for every lane in every tick.
    checkWrittenSize((byteCount += text.length));
  });
  const closed = (results: Record<string, unknown>) => {
    catchUp(Infinity);
    const { ending, tickCount } = episode;
    printed.push(
      printJson(endEvent({ reason: ending.reason, end_rule: ending.rule, ...results }, tickCount)),
    );
    return printed;
  };

  for (let vouchedFor = [1, 0]; ; simulation.step()) {
    simulation.settle();
    const verdict = checker.check();
    if (verdict === "match") vouchedFor = [printed.length, due];
    if (typeof verdict !== "string") {
      [printed.length, due] = vouchedFor;
      return closed({ ...episode.checks.results });
    }
    if (simulation.ended) return closed({ ...resultsOf(simulation), ...episode.checks.results });
  }
}
