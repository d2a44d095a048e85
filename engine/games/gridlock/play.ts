import { groupBy, mapValues } from "es-toolkit";
import type { Edit } from "../../core/edit.ts";
import { badSetting } from "../../core/errors.ts";
import { policyAt } from "../../core/provenance.ts";
import { parseShape } from "../../core/shapes.ts";
import type { Play, Policy, SeatEdit } from "../../core/turn-loop.ts";
import { ALIASES, episodeOf, FULL_TIME, NO_CHECKS, type GridlockEpisode } from "./episode.ts";
import { changeOf, withSetting, type PlanEdit } from "./experiments/changes.ts";
import { config as configShape } from "./format/shapes.ts";
import { checkWork } from "./limits.ts";
import { GridlockRecorder } from "./recorder.ts";
import { BASELINE_NAMES, BASELINES } from "./rules/baselines.ts";
import { DEFAULT_CONFIG, turnsIn, type Config } from "./rules/config.ts";
import { OPENING_PLANS } from "./rules/plan.ts";
import type { GridlockDecision, GridlockTypes } from "./types.ts";

export const gridlockPlay: Play<GridlockTypes> = {
  baselines: new Map(BASELINE_NAMES.map((name) => [name, baselinePolicy(name)])),
  setUp,
  recorded,
  resolve: (episode: GridlockEpisode, edit: Edit) => seatEditOf(changeOf(episode, edit)),
  recorder: (episode) => new GridlockRecorder(episode),
};

function baselinePolicy(policy: string): Policy<GridlockTypes> {
  const baseline = BASELINES.get(policy)!;
  return ({ state }, seat) => ({ source: "scripted", policy, plan: baseline(state, seat), failures: [] });
}

function setUp(seed: bigint, settings: Record<string, string>, policies: string[]): GridlockEpisode {
  const config = configFrom(settings);
  checkWork(config, config.episodeTicks);
  return episodeOf({
    seed: roundedSeed(seed),
    config,
    depotAliases: ALIASES,
    players: policies.map((name) => ({ name, kind: "scripted" })),
    tickCount: config.episodeTicks,
    plans: Array.from({ length: turnsIn(config, config.episodeTicks) }, () => OPENING_PLANS),
    clockEvents: [],
    ending: FULL_TIME,
    checks: NO_CHECKS,
  });
}

function recorded(episode: GridlockEpisode): (seat: number, turn: number) => GridlockDecision {
  const events = groupBy(episode.clockEvents, ({ turn }) => turn);
  return (seat, turn) => {
    const plan = (episode.plans[turn] ?? OPENING_PLANS)[seat];
    const failures = events[turn]?.filter((event) => event.type === "fallback" && event.seat === seat) ?? [];
    return { source: plan.source, policy: policyAt(episode, seat, turn), plan, failures };
  };
}

/** Edits apply in turn order, and within a turn a baseline decides before any field is set. */
export function seatEditOf(change: PlanEdit): SeatEdit<GridlockTypes> {
  const { edit, seat } = change;
  if (change.lever === null) return { edit, seat, precedence: 2 * edit.turn, baseline: change.baseline };
  const apply = (decision: GridlockDecision) => ({
    ...decision,
    plan: withSetting(decision.plan, change.setting),
  });
  return { edit, seat, precedence: 2 * edit.turn + 1, apply };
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
  // The game's reader drops a fraction, which suits a file but not what a user typed.
  const rounded = Object.entries(config).find(
    ([key, value]) => key in settings && typeof value === "number" && value !== Number(settings[key]),
  );
  if (rounded) throw refuse(`${rounded[0]}: expected a whole number`);
  if (config.turnTicks <= config.episodeTicks) return config;
  throw refuse("turnTicks must be at most episodeTicks");
}

/** The game rounds a seed to the nearest double before using it. */
function roundedSeed(seed: bigint): bigint {
  const rounded = BigInt(Number(BigInt.asIntN(64, seed)));
  if (seed === BigInt.asIntN(64, seed) && rounded < 2n ** 63n) return rounded;
  throw badSetting("A Gridlock seed must fit a signed 64-bit integer. Use a smaller one.");
}
