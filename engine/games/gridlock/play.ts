import { mapValues } from "es-toolkit";
import { badSetting, chooseBaselines, type PlayOptions } from "../../core/recorder.ts";
import { parseShape } from "../../core/shapes.ts";
import { ALIASES, episodeOf, FULL_TIME, NO_CHECKS, revised, type GridlockEpisode } from "./episode.ts";
import { config as configShape } from "./format/shapes.ts";
import { BASELINE_NAMES, BASELINES } from "./rules/baselines.ts";
import { DEFAULT_CONFIG, type Config } from "./rules/config.ts";
import { GridlockSimulation } from "./rules/simulation.ts";

/** The decisions of four baselines, with nothing recorded about them yet. */
export function playBaselines({ seed, seats, settings = {} }: PlayOptions): GridlockEpisode {
  const baselines = chooseBaselines(BASELINE_NAMES, seats);
  const config = configFrom(settings);
  const episode = episodeOf({
    seed: roundedSeed(seed),
    config,
    depotAliases: ALIASES,
    players: baselines.map((name) => ({ name, kind: "scripted" })),
    tickCount: config.episodeTicks,
    plans: [],
    clockEvents: [],
    ending: FULL_TIME,
    whatIf: null,
    checks: NO_CHECKS,
  });
  const simulation = new GridlockSimulation(episode);
  while (!simulation.ended) {
    simulation.playTurn(baselines.map((name, seat) => BASELINES.get(name)!(simulation.state, seat)));
  }
  return revised(episode, { plans: simulation.schedule });
}

function configFrom(settings: Record<string, string>): Config {
  const unknown = Object.keys(settings).find((key) => !Object.hasOwn(DEFAULT_CONFIG, key));
  if (unknown !== undefined) {
    const known = Object.keys(DEFAULT_CONFIG).join(", ");
    throw badSetting(`Gridlock has no setting ${JSON.stringify(unknown)}. Use one of ${known}.`);
  }
  const refuse = (problem: string) =>
    badSetting(`Gridlock cannot play with these settings (${problem}). Change that value.`);
  const typed = mapValues(settings, (text) => (/^(true|false)$/.test(text) ? text === "true" : text));
  const config = parseShape(configShape, typed, refuse);
  if (config.turnTicks <= config.episodeTicks) return config;
  throw refuse("turnTicks must be at most episodeTicks");
}

/** The game rounds a seed to the nearest double before using it. */
function roundedSeed(seed: bigint): bigint {
  const rounded = BigInt(Number(BigInt.asIntN(64, seed)));
  if (seed === BigInt.asIntN(64, seed) && rounded < 2n ** 63n) return rounded;
  throw badSetting("A Gridlock seed must fit a signed 64-bit integer. Use a smaller one.");
}
