import * as v from "valibot";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { checkLimit } from "../../../core/limits.ts";
import { InputError, type ProblemCode } from "../../../core/errors.ts";
import { fileMarkOf, markShape } from "../../../core/provenance.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { LARGEST_SETTING, LONGEST_SPAN_TICKS, MOST_TICKS, MOST_TURNS } from "../limits.ts";
import { configOf, POOLS, SETTING_NAMES, turnCountOf, type Config, type Pool } from "../rules/config.ts";
import { parseJson, writeJson } from "./chats.ts";

const DEFAULT_SEED = 1n;
export const LARGEST_SEED = 2n ** 63n - 1n;

const presentationSchema = v.object({
  fastMode: v.fallback(v.boolean(), true),
  showPlayerLabels: v.fallback(v.boolean(), false),
  players: v.fallback(v.array(v.fallback(v.object({ name: v.string() }), { name: "" })), []),
  slots: v.fallback(v.array(v.pipe(v.number(), v.integer())), []),
});
const whatIfSchema = v.fallback(v.nullable(v.array(v.string())), null);

/** Reads the header's config as leniently as the game does. */
export function readConfig(text: string, blank: (text: string) => string) {
  const json = parseJson(text);
  if (!v.is(v.record(v.string(), v.unknown()), json) || Array.isArray(json)) {
    throw new InputError("malformed", "This replay's config is not a JSON object. Download the file again.");
  }
  // Files from before the first release name no pool, but their network gives it away.
  const branch = typeof json.network === "string" && json.network.startsWith("branch_");
  const pool = typeof json.networkPool === "string" ? json.networkPool : branch ? "branchline" : "mainline";
  const config = configOf(readSeed(json.seed), blank(pool) as Pool);
  for (const name of SETTING_NAMES) config[name] = readInteger(json[name]) ?? config[name];
  checkConfig(config, "malformed", readInteger(json.num_agents));

  const presentation = v.parse(presentationSchema, json);
  presentation.players = presentation.players.map(({ name }) => ({ name: blank(name) }));
  const mark = v.parse(v.fallback(markShape, {}), json.signalbox);
  for (const tenure of mark.policies?.flat() ?? []) tenure[1] &&= blank(tenure[1]);
  return { config, presentation, mark, whatIf: v.parse(whatIfSchema, json.whatIf)?.map(blank) ?? null };
}

/** The game ignores keys that it does not know, so our own marks go here. */
export function writeConfig(episode: FlatlandEpisode): string {
  const { config, map, presentation, whatIf } = episode;
  return writeJson({
    seed: String(config.seed),
    network: map,
    networkPool: config.networkPool,
    num_agents: SEAT_COUNT,
    ...Object.fromEntries(SETTING_NAMES.map((name) => [name, config[name]])),
    ...presentation,
    whatIf: whatIf ?? undefined,
    signalbox: fileMarkOf(episode),
  });
}

/** Refuses what the game refuses, with `code`, and then what is past our own limits. */
export function checkConfig(config: Config, code: ProblemCode, seatCount: number = SEAT_COUNT): void {
  const refuse = (name: string, value: string | number, expected: string): never => {
    const next =
      code === "bad-setting" ? "Choose another value." : "The game would refuse it too, so get a fresh copy.";
    throw new InputError(code, `The setting ${name} is ${value}, but must be ${expected}. ${next}`);
  };
  const { networkPool, trainsPerSeat, minDuration, maxDuration } = config;
  if (seatCount !== SEAT_COUNT) refuse("num_agents", seatCount, "4");
  if (!Object.hasOwn(POOLS, networkPool)) {
    refuse("networkPool", JSON.stringify(networkPool.slice(0, 40)), "mainline or branchline");
  }
  if (trainsPerSeat < 3 || trainsPerSeat > 6) {
    refuse("trainsPerSeat", trainsPerSeat, "from 3 to 6, as there are only 24 platforms");
  }
  for (const name of ["maxTicks", "turnTicks", "malfunctionRate", "minDuration"] as const) {
    if (config[name] < 1) refuse(name, config[name], "at least 1");
  }
  if (maxDuration < minDuration) refuse("maxDuration", maxDuration, `at least minDuration (${minDuration})`);

  checkLimit("The setting maxTicks", config.maxTicks, MOST_TICKS);
  checkLimit("The number of turns", turnCountOf(config), MOST_TURNS);
  for (const name of SETTING_NAMES) {
    const isSpan = name === "slackTicks" || name === "departStagger" || name === "maxDuration";
    checkLimit(`The setting ${name}`, config[name], isSpan ? LONGEST_SPAN_TICKS : LARGEST_SETTING);
  }
}

function readInteger(value: unknown): number | undefined {
  const isDigits = typeof value === "string" && /^-?\d+$/.test(value);
  return typeof value === "number" || isDigits ? Math.trunc(Number(value)) || 0 : undefined;
}

function readSeed(digits: unknown): bigint {
  if (typeof digits !== "string" || !/^-?\d[\d.eE+-]*$/.test(digits)) return DEFAULT_SEED;
  if (/[.eE]/.test(digits)) return 0n;
  return /^\d{1,19}$/.test(digits) && BigInt(digits) <= LARGEST_SEED ? BigInt(digits) : DEFAULT_SEED;
}
