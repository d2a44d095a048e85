import { SEAT_COUNT, SEATS } from "../replay/episode.ts";
import { InputError } from "../replay/errors.ts";
import type { PlayOptions, Recorder } from "../replay/recorder.ts";
import { BASELINES, type Policy } from "./baselines.ts";
import { DEFAULT_CONFIG, KEYFRAME_TICKS, type Config } from "./config.ts";
import { ALIASES, episodeOf, FULL_TIME, NO_CHECKS, revised, type GridlockEpisode } from "./episode.ts";
import { keyframeOf, vanBytesOf } from "./format/keyframes.ts";
import { pack, unpack } from "./format/packed.ts";
import { config as configShape, parseShape } from "./format/shapes.ts";
import { writeReplay } from "./format/write.ts";
import { resultsOf } from "./results.ts";
import { GridlockSimulation } from "./simulation.ts";
import type { GridlockTypes } from "./types.ts";

const BASELINE_NAMES = [...BASELINES.keys()];

function configFrom(settings: Record<string, string>): Config {
  const unknown = Object.keys(settings).find((key) => !Object.hasOwn(DEFAULT_CONFIG, key));
  if (unknown !== undefined) {
    const known = Object.keys(DEFAULT_CONFIG).join(", ");
    throw new InputError(
      "bad-setting",
      `Gridlock has no setting ${JSON.stringify(unknown)}. Use one of ${known}.`,
    );
  }
  const complain = (problem: string) =>
    `Gridlock cannot play with these settings (${problem}). Change that value.`;
  const typed = Object.entries(settings).map(([key, text]) => [
    key,
    /^(true|false)$/.test(text) ? text === "true" : text,
  ]);
  const config = parseShape(configShape, Object.fromEntries(typed), "bad-setting", complain);
  if (config.turnTicks <= config.episodeTicks) return config;
  throw new InputError("bad-setting", complain("turnTicks must be at most episodeTicks"));
}

function policyNamed(name: string): Policy {
  const policy = BASELINES.get(name);
  if (policy) return policy;
  throw new InputError(
    "bad-setting",
    `Gridlock has no baseline ${JSON.stringify(name)}. Use ${BASELINE_NAMES.join(" or ")}.`,
  );
}

/** The game rounds a seed to the nearest double before using it. */
function roundedSeed(seed: bigint): bigint {
  const rounded = BigInt(Number(BigInt.asIntN(64, seed)));
  if (seed === BigInt.asIntN(64, seed) && rounded < 2n ** 63n) return rounded;
  throw new InputError("bad-setting", "A Gridlock seed must fit a signed 64-bit integer. Use a smaller one.");
}

function play({
  seed,
  seats = SEATS.map(() => BASELINE_NAMES[0]),
  settings = {},
}: PlayOptions): GridlockEpisode {
  if (seats.length !== SEAT_COUNT) {
    throw new InputError(
      "bad-setting",
      `Gridlock has four seats, not ${seats.length}. Name a baseline for each.`,
    );
  }
  const policies = seats.map(policyNamed);
  const config = configFrom(settings);
  const episode = episodeOf({
    seed: roundedSeed(seed),
    config,
    depotAliases: ALIASES,
    players: seats.map((name) => ({ name, kind: "scripted" })),
    tickCount: config.episodeTicks,
    plans: [],
    clockEvents: [],
    ending: FULL_TIME,
    whatIf: null,
    checks: NO_CHECKS,
  });
  const simulation = new GridlockSimulation(episode);
  while (!simulation.ended)
    simulation.playTurn(policies.map((policy, seat) => policy(simulation.state, seat)));
  return record(revised(episode, { plans: simulation.schedule }));
}

function record(original: GridlockEpisode): GridlockEpisode {
  const simulation = new GridlockSimulation(revised(original, {}));
  const keyframes = [];
  const vanBytes = [];
  for (;;) {
    simulation.settle();
    keyframes.push(keyframeOf(simulation.state));
    vanBytes.push(vanBytesOf(simulation.state));
    if (simulation.ended) break;
    simulation.playUntil(simulation.tick + KEYFRAME_TICKS);
  }
  return revised(original, {
    checks: { keyframes, vanBytes: vanBytes.join(""), results: resultsOf(simulation) },
  });
}

export const gridlockRecorder: Recorder<GridlockTypes> = {
  baselines: BASELINE_NAMES,
  play,
  record,
  write: writeReplay,
  pack,
  unpack,
};
