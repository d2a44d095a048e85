import fc from "fast-check";
import { replayOf } from "../../../core/replay.ts";
import { corpusBytes } from "../../../testing/corpus.ts";
import { makersOf } from "../../../testing/making.ts";
import { ALIASES, episodeOf, FULL_TIME, NO_CHECKS } from "../episode.ts";
import { gridlock } from "../game.ts";
import { gridlockCodec } from "../format/pack.ts";
import { gridlockPlay } from "../play.ts";
import { DEFAULT_CONFIG, turnsIn } from "../rules/config.ts";
import { DEFAULT_PLAN, PRIORITIES } from "../rules/plan.ts";

/** An episode with no checks. `planFor(turn, seat)` gives the fields that differ from the default plan. */
export function scripted(settings = {}, planFor = () => ({}), seed = 42n) {
  const config = { ...DEFAULT_CONFIG, ...settings };
  const plans = Array.from({ length: turnsIn(config, config.episodeTicks) }, (_, turn) =>
    [0, 1, 2, 3].map((seat) => ({ ...DEFAULT_PLAN, source: "llm", latency_ms: 0, ...planFor(turn, seat) })),
  );
  return episodeOf({
    seed,
    config,
    depotAliases: ALIASES,
    players: ["ada", "bo", "cy", "di"].map((name) => ({ name, kind: "llm" })),
    tickCount: config.episodeTicks,
    plans,
    clockEvents: [],
    ending: FULL_TIME,
    checks: NO_CHECKS,
  });
}

const makers = makersOf(gridlock, gridlockPlay);
export const { record, fork } = makers;

export const played = (seed, baseline, settings = {}) =>
  makers.playBaselines({
    seed: BigInt(seed),
    seats: Array(4).fill(baseline),
    settings: Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, String(value)])),
  });

/** A small city that fills up and locks. */
export const CROWDED = {
  fleetSize: 60,
  orderPeriodTicks: 4,
  laneCells: 6,
  jamThreshold: 6,
  episodeTicks: 1200,
};

export const scanned = (episode) => replayOf(gridlock, episode);
export const corpusReplay = (name) => scanned(gridlock.read(corpusBytes("gridlock", name)));

export const textOf = (bytes) => new TextDecoder().decode(bytes);
export const jsonOf = (episode) => JSON.parse(textOf(gridlockCodec.write(episode)));
export const readText = (text) => gridlock.read(new TextEncoder().encode(text));
export const readJson = (json) => readText(JSON.stringify(json));

const between = (min, max) => fc.integer({ min, max });

export const anyPlan = fc
  .record({
    congestion_weight: between(0, 100),
    patience: between(0, 100),
    dispatch: between(0, 100),
    spread: between(0, 100),
    priority: fc.constantFrom(...PRIORITIES),
    corridor: between(-1, 8),
    avoid: between(-1, 8),
  })
  .map((plan) => ({ ...plan, avoid: plan.avoid === plan.corridor ? -1 : plan.avoid }));

/** Short episodes whose periods are out of step with each other. */
export const anyEpisode = fc
  .tuple(
    fc.record({
      fleetSize: between(1, 40),
      episodeTicks: between(96, 400),
      turnTicks: fc.constantFrom(24, 96),
      moveTicks: fc.oneof({ arbitrary: between(1, 4), weight: 5 }, between(23, 30)),
      serviceTicks: between(1, 13),
      dispatchPeriodTicks: between(0, 13),
      laneCells: between(4, 7),
      loadTicks: between(0, 9),
      orderPeriodTicks: between(1, 6),
      backlogMax: between(1, 20),
      signalCycleTicks: between(31, 100),
      greenNsTicks: between(1, 30),
      routeBudgetPerTick: between(1, 24),
      jamThreshold: between(2, 7),
    }),
    fc.array(anyPlan, { minLength: 7, maxLength: 7 }),
    fc.bigInt({ min: -1000n, max: 1000n }),
  )
  .map(([settings, plans, seed]) =>
    scripted(settings, (turn, seat) => plans[(4 * turn + seat) % plans.length], seed),
  );
