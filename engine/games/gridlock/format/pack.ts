/** An episode as the body of a link. Links last for ever, so this shape is frozen. */
import * as v from "valibot";
import { SEAT_COUNT, SEATS, SOURCES } from "../../../core/episode.ts";
import { InputError } from "../../../core/errors.ts";
import type { Codec } from "../../../core/game.ts";
import { bySeat, parseShape, whole } from "../../../core/shapes.ts";
import { ALIASES, episodeOf, NO_CHECKS, type GridlockEpisode } from "../episode.ts";
import { DISTRICT_COUNT, NONE } from "../rules/city.ts";
import { DEFAULT_CONFIG, turnsIn, type Config } from "../rules/config.ts";
import { DIALS, PRIORITIES, type Plan } from "../rules/plan.ts";
import type { GridlockTypes } from "../types.ts";
import { clockEvents } from "./file-shape.ts";
import { aliases, config, count, word } from "./shapes.ts";
import { episodeToFile } from "./write.ts";

/** One entry a seat and turn: all of seat 0's turns, then seat 1's, and so on. */
const column = (min: number, max: number) => v.array(whole(min, max));

const packedShape = v.pipe(
  v.object({
    seed: v.pipe(v.string(), v.regex(/^-?\d{1,19}$/)),
    /** Only the settings that differ from the defaults. */
    config,
    aliases: v.optional(aliases, ALIASES),
    players: bySeat(v.tuple([v.string(), v.picklist(["llm", "scripted"])])),
    ticks: count,
    /** The reason and the end rule. */
    ending: v.tuple([word, word]),
    /** In the order of `DIALS`. */
    dials: bySeat(column(0, 100)),
    priority: column(0, PRIORITIES.length - 1),
    corridor: column(NONE, DISTRICT_COUNT - 1),
    avoid: column(NONE, DISTRICT_COUNT - 1),
    source: column(NONE, SOURCES.length - 1),
    talk: v.optional(
      v.object({
        note: v.array(v.string()),
        say: v.array(v.string()),
        latency: v.array(v.nullable(count)),
        events: clockEvents,
      }),
    ),
  }),
  v.check(({ ticks, config }) => ticks <= config.episodeTicks, "more ticks than were planned"),
  v.check(({ dials, priority, corridor, avoid, source, talk, config, ticks }) => {
    const columns = [
      ...dials,
      priority,
      corridor,
      avoid,
      ...(talk ? [talk.note, talk.say, talk.latency] : []),
    ];
    const turns = source.length / SEAT_COUNT;
    return (
      Number.isInteger(turns) &&
      turns <= turnsIn(config, ticks) &&
      columns.every(({ length }) => length === source.length)
    );
  }, "the plans do not fit the turns"),
);

export const gridlockCodec: Codec<GridlockTypes> = {
  write: episodeToFile,
  pack: packEpisode,
  unpack: unpackEpisode,
};

function packEpisode(episode: GridlockEpisode, { talk }: { talk: boolean }): unknown {
  // One seat's turns run together, since a policy tends to repeat itself.
  const plans = SEATS.flatMap((seat) => episode.plans.map((turn) => turn[seat]));
  const each = <K extends keyof Plan>(key: K) => plans.map((plan) => plan[key]);
  const changed = Object.entries(episode.config).filter(
    ([key, value]) => value !== DEFAULT_CONFIG[key as keyof Config],
  );
  return {
    seed: String(episode.seed),
    config: Object.fromEntries(changed),
    ...(episode.depotAliases.join() !== ALIASES.join() && { aliases: episode.depotAliases }),
    players: episode.seats.map(({ name, kind }) => [name, kind]),
    ticks: episode.tickCount,
    ending: [episode.ending.reason, episode.ending.rule],
    dials: DIALS.map(each),
    priority: each("priority").map((priority) => PRIORITIES.indexOf(priority)),
    corridor: each("corridor"),
    avoid: each("avoid"),
    source: each("source").map((source) => (source ? SOURCES.indexOf(source) : NONE)),
    ...(talk && {
      talk: {
        note: each("note"),
        say: each("say"),
        latency: each("latency_ms"),
        events: episode.clockEvents,
      },
    }),
  };
}

function unpackEpisode(input: unknown): GridlockEpisode {
  const packed = parseShape(
    packedShape,
    input,
    (problem) =>
      new InputError(
        "bad-link",
        `This link does not hold a whole Gridlock episode (${problem}). Ask for the link again.`,
      ),
  );
  const { dials, corridor, avoid, talk } = packed;
  const turns = packed.source.length / SEAT_COUNT;
  const planAt = (index: number): Plan => ({
    congestion_weight: dials[0][index],
    patience: dials[1][index],
    dispatch: dials[2][index],
    spread: dials[3][index],
    priority: PRIORITIES[packed.priority[index]],
    note: talk?.note[index] ?? "",
    say: talk?.say[index] ?? "",
    corridor: corridor[index],
    avoid: avoid[index] === corridor[index] ? NONE : avoid[index],
    source: SOURCES[packed.source[index]] ?? null,
    latency_ms: talk?.latency[index] ?? null,
  });
  const episode = episodeOf({
    seed: BigInt.asIntN(64, BigInt(packed.seed)),
    config: packed.config,
    depotAliases: packed.aliases,
    players: packed.players.map(([name, kind]) => ({ name, kind })),
    tickCount: packed.ticks,
    plans: Array.from({ length: turns }, (_, turn) => SEATS.map((seat) => planAt(seat * turns + turn))),
    clockEvents: talk?.events ?? [],
    ending: { reason: packed.ending[0], rule: packed.ending[1] },
    checks: NO_CHECKS,
  });
  return { ...episode, withoutTalk: !talk };
}
