import fc from "fast-check";
import { replayOf } from "../../../core/replay.ts";
import { makersOf } from "../../../testing/making.ts";
import { blankEpisode } from "../episode.ts";
import { makeDirective } from "../format/directive.ts";
import { flatland } from "../game.ts";
import { flatlandPlay } from "../play.ts";
import { ALIASES, DEFAULT_SETTINGS } from "../rules/config.ts";
import { VALID_ORDERS } from "../rules/orders.ts";
import { SetupStream } from "../rules/random.ts";

export const MIXED_SEATS = ["yielder", "timetable", "yielder", "timetable"];

export const configOf = (overrides = {}) => ({
  ...DEFAULT_SETTINGS,
  seed: 42n,
  networkPool: "mainline",
  ...overrides,
});

export const { playBaselines, record, fork } = makersOf(flatland, flatlandPlay);

export const open = (episode) => replayOf(flatland, episode);

/** Seed 42 with mixed baselines, whose figures the game's makers publish. */
export const certification = () => playBaselines({ seed: 42n, seats: MIXED_SEATS });

/** Each order is drawn at random one time in `rarity`, and is otherwise `run`. */
export function randomEpisode(overrides, rarity = 4) {
  const config = configOf(overrides);
  const episode = blankEpisode(
    config,
    ALIASES.map((name) => ({ name, kind: "llm" })),
  );
  const stream = new SetupStream(config.seed + 1n);
  for (let turn = 1; (turn - 1) * config.turnTicks < config.maxTicks; turn++) {
    for (const seat of ALIASES.keys()) {
      const orders = Array.from({ length: config.trainsPerSeat }, (_, index) => ({
        train: seat * config.trainsPerSeat + index,
        ...VALID_ORDERS[stream.below(rarity) === 0 ? stream.below(VALID_ORDERS.length) : 0],
      }));
      episode.orders.push({ turn, seat, orders });
      episode.directives.push(
        makeDirective({ turn, seat, source: stream.below(6) === 0 ? "fallback" : "llm" }),
      );
    }
  }
  return episode;
}

/** Short episodes on every network, with unusual settings and careless orders. */
export const anyEpisode = fc
  .record({
    seed: fc.bigInt({ min: 0n, max: 2n ** 62n }),
    networkPool: fc.constantFrom("mainline", "branchline"),
    trainsPerSeat: fc.integer({ min: 3, max: 6 }),
    maxTicks: fc.integer({ min: 1, max: 200 }),
    turnTicks: fc.constantFrom(3, 7, 16, 40),
    departStagger: fc.integer({ min: 0, max: 5 }),
    malfunctionRate: fc.constantFrom(20, 300),
    minDuration: fc.constantFrom(1, 8),
    jamTicks: fc.constantFrom(0, 2, 12),
    deadlockTicks: fc.constantFrom(0, 3, 24),
  })
  .map((overrides) => randomEpisode(overrides));
