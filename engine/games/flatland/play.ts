import { groupBy } from "es-toolkit";
import type { Edit } from "../../core/edit.ts";
import { badSetting } from "../../core/errors.ts";
import { policyAt } from "../../core/provenance.ts";
import type { Play, Policy, SeatEdit } from "../../core/turn-loop.ts";
import { blankEpisode, type FlatlandEpisode } from "./episode.ts";
import { editOf, resolveEdit } from "./experiments/changes.ts";
import { checkConfig, LARGEST_SEED } from "./format/config.ts";
import { directivesByTurn, talkOf } from "./format/directive.ts";
import { FlatlandRecorder } from "./recorder.ts";
import { BASELINE_NAMES, baselineOrders, type Baseline } from "./rules/baselines.ts";
import {
  ALIASES,
  configOf,
  ownerOf,
  SETTING_NAMES,
  VARIANTS,
  type Config,
  type Pool,
} from "./rules/config.ts";
import { MOST_TURNS } from "./limits.ts";
import { withOrder } from "./rules/orders.ts";
import type { FlatlandDecision, FlatlandTypes } from "./types.ts";

/** The platform's settings schema spells two keys differently from the file. */
const SCHEMA_NAMES = new Map([
  ["malfunctionMinDuration", "minDuration"],
  ["malfunctionMaxDuration", "maxDuration"],
]);

export const flatlandPlay: Play<FlatlandTypes> = {
  baselines: new Map(BASELINE_NAMES.map((name) => [name, baselinePolicy(name)])),
  setUp,
  recorded,
  resolve,
  recorder: (episode) => new FlatlandRecorder(episode),
};

function baselinePolicy(policy: Baseline): Policy<FlatlandTypes> {
  return (world, seat) => {
    const orders = baselineOrders(world, seat, policy);
    return { source: "scripted", policy, orders, say: "", latencyMs: 0, failures: [] };
  };
}

function setUp(seed: bigint, settings: Record<string, string>, policies: string[]): FlatlandEpisode {
  const episode = blankEpisode(
    configFrom(seed, settings),
    ALIASES.map((name) => ({ name, kind: "scripted" })),
  );
  episode.registrations = policies.map((policy, slot) => {
    return { slot, policy, kind: "scripted", baseline: policy as Baseline, tick: 0, afterOrders: false };
  });
  return episode;
}

function recorded(episode: FlatlandEpisode): (seat: number, turn: number) => FlatlandDecision {
  const records = groupBy(episode.orders, ({ turn }) => turn);
  const failures = groupBy(episode.failures, ({ turn }) => turn);
  const directives = directivesByTurn(episode.directives);
  // A hand-made record may order any train. Orders to different trains commute, so each goes to its owner.
  const isOwn = (seat: number, train: number) => ownerOf(episode.config, train) === seat;
  return (seat, turn) => {
    const directive = directives.get(turn)?.[seat];
    const talk = directive && talkOf(directive);
    return {
      source: directive?.source ?? null,
      policy: policyAt(episode, seat, turn),
      orders: records[turn]?.flatMap(({ orders }) => orders.filter(({ train }) => isOwn(seat, train))) ?? [],
      say: talk?.say ?? "",
      latencyMs: talk?.latency_ms ?? 0,
      failures: failures[turn]?.filter(({ slot }) => slot === seat) ?? [],
    };
  };
}

function resolve(episode: FlatlandEpisode, typed: Edit): SeatEdit<FlatlandTypes> {
  const change = resolveEdit(episode, typed);
  const edit = editOf(change);
  if ("seat" in change) return { edit, seat: change.seat, precedence: edit.turn, baseline: change.baseline };
  const { train, order } = change;
  return {
    edit,
    seat: ownerOf(episode.config, train),
    // A train's own order outranks whoever plays its seat.
    precedence: MOST_TURNS + edit.turn,
    apply: (decision) => withOrder(decision, train, order),
  };
}

function configFrom(
  seed: bigint,
  { variant, networkPool, ...settings }: Record<string, string | undefined>,
): Config {
  if (seed < 0n || seed > LARGEST_SEED) throw badSetting(`The seed must be from 0 to ${LARGEST_SEED}.`);
  if (variant !== undefined && !Object.hasOwn(VARIANTS, variant)) {
    throw badSetting("The variant must be mainline or branchline.");
  }
  const shipped = (variant ?? "mainline") as Pool;
  const config = configOf(seed, (networkPool ?? shipped) as Pool, VARIANTS[shipped]);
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
