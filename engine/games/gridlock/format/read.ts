import { fromBase64 } from "@exodus/bytes/base64.js";
import type * as v from "valibot";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { InputError } from "../../../core/errors.ts";
import { withMark } from "../../../core/provenance.ts";
import { parseShape } from "../../../core/shapes.ts";
import { ALIASES, episodeOf, FULL_TIME, type Checks, type Ending, type GridlockEpisode } from "../episode.ts";
import { checkWork } from "../limits.ts";
import { KEYFRAME_TICKS, turnsIn, type Config } from "../rules/config.ts";
import { OPENING_PLANS, type Plan } from "../rules/plan.ts";
import { openEnvelope } from "./envelope.ts";
import { clockEvents, configExtras, endingKeys, replayFile, type ReplayFile } from "./file-shape.ts";
import { readPlan } from "./plan-entry.ts";

const malformed = (problem: string): InputError =>
  new InputError(
    "malformed",
    `This Gridlock replay is damaged (${problem}). Download it again, or use the file as the game wrote it.`,
  );

const parse = <S extends v.GenericSchema>(shape: S, input: unknown) => parseShape(shape, input, malformed);

export function episodeFromFile(bytes: Uint8Array): GridlockEpisode {
  const json = openEnvelope(bytes);
  const file = parse(replayFile, json);
  const extras = parse(configExtras, json).config;
  const { config, names, events } = file;
  if ((file.turn_ticks ?? config.turnTicks) !== config.turnTicks) {
    throw malformed("turn_ticks and config.turnTicks differ");
  }
  const tickCount = file.tick_count ?? file.results?.final_tick ?? ticksCovered(file);
  checkWork(config, tickCount);
  if (tickCount > config.episodeTicks) throw malformed("tick_count is more than config.episodeTicks");

  const episode = episodeOf({
    seed: BigInt.asIntN(64, BigInt(file.seed ?? extras.seed ?? 0)),
    config,
    depotAliases: file.city?.depots ?? ALIASES,
    seatDepots: file.seat_depots ?? undefined,
    players: SEATS.map((seat) => ({
      name:
        names?.players?.[seat] ??
        extras.players?.[seat].name ??
        file.results?.names?.[seat] ??
        `Seat ${seat + 1}`,
      kind: (names?.policy_kinds ?? file.results?.policy_kinds)?.[seat] === "llm" ? "llm" : "scripted",
    })),
    tickCount,
    plans: readPlans(file, turnsIn(config, tickCount)),
    clockEvents: parse(
      clockEvents,
      events.filter((event) => event?.type === "fallback" || event?.type === "budget_guard"),
    ),
    ending: readEnding(file, tickCount),
    checks: readChecks(file, tickCount),
  });
  return withMark(episode, file.signalbox?.what_if ?? null, file.signalbox ?? {});
}

/** The last keyframe closes the episode only if it lies in the last turn that has plans, or later. */
function ticksCovered({ config, plans, keyframes }: ReplayFile): number {
  const turns = plans.reduce((most, { turn }) => Math.max(most, turn + 1), 0);
  const closing = keyframes.at(-1)?.t ?? -Infinity;
  if (closing > (turns - 1) * config.turnTicks) return closing;
  return Math.min(config.episodeTicks, turns * config.turnTicks);
}

/** A gap takes the default plan, and of duplicates the last counts. */
function readPlans(file: ReplayFile, turns: number): Plan[][] {
  const plans: Plan[][] = [];
  for (const entry of file.plans) {
    while (plans.length <= Math.min(entry.turn, turns - 1)) plans.push([...OPENING_PLANS]);
    if (entry.turn < turns) plans[entry.turn][entry.seat] = readPlan(entry);
  }
  return plans;
}

function readEnding({ results, events, config }: ReplayFile, tickCount: number): Ending {
  const last = parse(endingKeys, events.findLast((event) => event?.type === "end") ?? {});
  const likely = likelyEnding(config, tickCount);
  return {
    reason: results?.reason ?? last.reason ?? likely.reason,
    rule: results?.end_rule ?? last.end_rule ?? likely.rule,
  };
}

/** The wall clock is read only between turns, so nothing but a fault stops an episode within one. */
function likelyEnding(config: Config, tickCount: number): Ending {
  if (tickCount === config.episodeTicks) return FULL_TIME;
  return tickCount % config.turnTicks === 0
    ? { reason: "deadline", rule: "wall_clock" }
    : { reason: "fault", rule: "sim_fault" };
}

function readChecks(file: ReplayFile, tickCount: number): Checks {
  const keyframes = file.keyframes.map(({ t, d, del, road, back, jam }) => ({ t, d, del, road, back, jam }));
  const misplaced = keyframes.findIndex(
    ({ t }, index) => t <= (keyframes[index - 1]?.t ?? -1) || (t % KEYFRAME_TICKS !== 0 && t < tickCount),
  );
  if (misplaced >= 0)
    throw malformed(`keyframe ${misplaced} is out of place, at tick ${keyframes[misplaced].t}`);

  const vanBytes = decodeVans(keyframes.length > 0 ? file.vehicles_b64 : "");
  const expected = keyframes.length * SEAT_COUNT * file.config.fleetSize * Int32Array.BYTES_PER_ELEMENT;
  if (vanBytes.length > 0 && vanBytes.length !== expected) {
    throw malformed(`vehicles_b64 holds ${vanBytes.length} bytes where its keyframes need ${expected}`);
  }
  const results = file.results && Object.keys(file.results).length > 0 ? file.results : null;
  // The file is little-endian, as is every machine with a browser. The copy aligns the words.
  return { keyframes, vans: new Int32Array(vanBytes.slice().buffer), results };
}

function decodeVans(base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    throw malformed("vehicles_b64 is not base64");
  }
}
