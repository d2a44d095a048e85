import { SEATS } from "../../core/episode.ts";
import { badSetting, chooseBaselines, type PlayOptions } from "../../core/recorder.ts";
import { blankEpisode, type FlatlandEpisode } from "./episode.ts";
import { checkConfig, LARGEST_SEED } from "./format/config.ts";
import { makeDirective } from "./format/directive.ts";
import { BASELINE_NAMES, baselineOrders } from "./rules/baselines.ts";
import {
  ALIASES,
  DEFAULT_SETTINGS,
  SETTING_NAMES,
  VARIANTS,
  type Config,
  type Pool,
} from "./rules/config.ts";
import { FlatlandSimulation } from "./rules/simulation.ts";

/** The platform's settings schema spells two keys differently from the file. */
const SCHEMA_NAMES = new Map([
  ["malfunctionMinDuration", "minDuration"],
  ["malfunctionMaxDuration", "maxDuration"],
]);

/** The decisions of four baselines, with nothing recorded about them yet. */
export function playBaselines({ seed, seats, settings = {} }: PlayOptions): FlatlandEpisode {
  const baselines = chooseBaselines(BASELINE_NAMES, seats);
  const episode = blankEpisode(
    configFrom(seed, settings),
    ALIASES.map((name) => ({ name, kind: "scripted" })),
  );
  episode.registrations = baselines.map((baseline, slot) => {
    return { slot, policy: baseline, kind: "scripted", baseline, tick: 0, afterOrders: false };
  });

  const simulation = new FlatlandSimulation(episode);
  for (; !simulation.ended; simulation.advance()) {
    const turn = simulation.turnDue;
    if (turn === 0) continue;
    for (const seat of SEATS) {
      const record = { turn, seat, orders: baselineOrders(simulation, seat, baselines[seat]) };
      simulation.schedule(record);
      episode.orders.push(record);
      episode.directives.push(makeDirective({ turn, seat, source: "scripted" }));
    }
  }
  return episode;
}

function configFrom(
  seed: bigint,
  { variant, networkPool, ...settings }: Record<string, string | undefined>,
): Config {
  if (seed < 0n || seed > LARGEST_SEED) throw badSetting(`The seed must be from 0 to ${LARGEST_SEED}.`);
  if (variant !== undefined && !Object.hasOwn(VARIANTS, variant)) {
    throw badSetting("The variant must be mainline or branchline.");
  }
  const config: Config = {
    ...(variant ? VARIANTS[variant as Pool] : DEFAULT_SETTINGS),
    seed,
    networkPool: (networkPool ?? variant ?? "mainline") as Pool,
  };
  for (const [key, value = ""] of Object.entries(settings)) {
    const name = SETTING_NAMES.find((known) => known === (SCHEMA_NAMES.get(key) ?? key));
    if (!name) {
      const known = ["variant", "networkPool", ...SETTING_NAMES].join(", ");
      throw badSetting(`${JSON.stringify(key.slice(0, 40))} is not a Flatland setting. Use one of ${known}.`);
    }
    if (!/^-?\d+$/.test(value)) throw badSetting(`The setting ${name} must be a whole number.`);
    config[name] = Number(value);
  }
  checkConfig(config, "bad-setting");
  return config;
}
