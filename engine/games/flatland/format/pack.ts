// The body of a link. Links last for ever, so this shape is frozen.
import * as v from "valibot";
import { SEAT_COUNT, SEATS, SOURCES } from "../../../core/episode.ts";
import { checkLimit } from "../../../core/limits.ts";
import { InputError } from "../../../core/errors.ts";
import { bySeat, parseShape, whole } from "../../../core/shapes.ts";
import type { Codec } from "../../../core/game.ts";
import { blankEpisode, registeredPolicies, type FlatlandEpisode } from "../episode.ts";
import { LONGEST_ARGUMENT_BYTES, MOST_DISTINCT_ORDERS, MOST_ORDERS, MOST_TURNS } from "../limits.ts";
import {
  configOf,
  DEFAULT_SETTINGS,
  ownerOf,
  SETTING_NAMES,
  trainCountOf,
  turnCountOf,
  type Config,
} from "../rules/config.ts";
import { orderKey, VALID_ORDERS, VERB_NAMES, type Order, type OrdersRecord } from "../rules/orders.ts";
import type { FlatlandTypes } from "../types.ts";
import { toUtf8 } from "./bytes.ts";
import { budgetGuardSchema, failureSchema, registrationSchema, tickSchema } from "./chats.ts";
import { checkConfig, LARGEST_SEED } from "./config.ts";
import { directivesByTurn, makeDirective, talkOf, type Directive } from "./directive.ts";
import { episodeToFile } from "./write.ts";

/** An order is the character this far past its index. */
const FIRST_ORDER_CODE = 0x5d;
const ABSENT = ".";

const upTo = <T extends v.GenericSchema>(most: number, item: T) => v.pipe(v.array(item), v.maxLength(most));
const argument = v.pipe(
  v.string(),
  v.check((arg) => toUtf8(arg).length <= LONGEST_ARGUMENT_BYTES),
);

const packedSchema = v.object({
  seed: v.pipe(v.string(), v.regex(/^\d{1,19}$/)),
  pool: v.picklist(["mainline", "branchline"]),
  /** Only those that differ from the defaults. */
  settings: v.record(v.picklist(SETTING_NAMES), v.pipe(v.number(), v.integer())),
  names: bySeat(v.string()),
  kinds: bySeat(v.picklist(["llm", "scripted"])),
  /** Null for a seat that never registered. */
  baselines: bySeat(v.nullable(registrationSchema.entries.baseline)),
  /**
   * A string a turn, with a character a train: its order's index in `VALID_ORDERS` and then `odd`, or `ABSENT`.
   * It is empty if no train got an order, and twice as long, superseded orders first, if one got two.
   */
  orders: upTo(MOST_TURNS, v.string()),
  /** The verb and argument of each order that the game would have rejected. */
  odd: v.optional(upTo(MOST_DISTINCT_ORDERS, v.tuple([whole(0, VERB_NAMES.length - 1), argument]))),
  /** Four characters a turn: an index in `SOURCES`, or `ABSENT`. */
  sources: v.pipe(v.string(), v.regex(/^[012.]*$/), v.maxLength(SEAT_COUNT * MOST_TURNS)),
  stop: v.optional(v.tuple([tickSchema, v.picklist(["wallClock", "fault"])])),
  dead: v.optional(bySeat(v.boolean())),
  rejected: v.optional(bySeat(v.number())),
  guard: v.optional(budgetGuardSchema),
  talk: v.optional(
    v.object({
      policies: bySeat(v.string()),
      says: v.array(v.string()),
      latencies: v.array(v.number()),
      failures: upTo(3 * SEAT_COUNT * MOST_TURNS, failureSchema),
      stopDetail: v.string(),
    }),
  ),
});
type Packed = v.InferOutput<typeof packedSchema>;

export const flatlandCodec: Codec<FlatlandTypes> = {
  write: episodeToFile,
  pack: packEpisode,
  unpack: unpackEpisode,
};

function packEpisode(episode: FlatlandEpisode, { talk }: { talk: boolean }): Packed {
  const { config, seats, stop, deadSeats, ordersRejected, failures, stopDetail } = episode;
  const registered = SEATS.map((seat) => episode.registrations.findLast(({ slot }) => slot === seat));
  const directives = directiveGrid(episode);
  const changed = SETTING_NAMES.filter((name) => config[name] !== DEFAULT_SETTINGS[name]);
  const packed: Packed = {
    seed: String(config.seed),
    pool: config.networkPool,
    settings: Object.fromEntries(changed.map((name) => [name, config[name]])),
    names: seats.map(({ name }) => name),
    kinds: seats.map(({ kind }) => kind),
    baselines: registered.map((registration) => registration?.baseline ?? null),
    ...packOrders(episode),
    sources: directives.map((directive) => (directive ? SOURCES.indexOf(directive.source) : ABSENT)).join(""),
  };
  if (stop) packed.stop = [stop.tick, stop.rule];
  if (deadSeats.includes(true)) packed.dead = deadSeats;
  if (ordersRejected.some(Boolean)) packed.rejected = ordersRejected;
  if (episode.budgetGuard) packed.guard = episode.budgetGuard;
  if (talk) {
    const talks = directives.flatMap((directive) => (directive ? talkOf(directive) : []));
    packed.talk = {
      policies: registered.map((registration) => registration?.policy ?? ""),
      says: talks.map(({ say }) => say),
      latencies: talks.map(({ latency_ms }) => latency_ms),
      failures,
      stopDetail,
    };
  }
  return packed;
}

function unpackEpisode(json: unknown): FlatlandEpisode {
  const { seed, pool, settings, names, kinds, baselines, stop, talk, ...packed } = parseShape(
    packedSchema,
    json,
    damaged,
  );
  if (BigInt(seed) > LARGEST_SEED) throw damaged("seed: too large");
  const config = configOf(BigInt(seed), pool, settings);
  checkConfig(config, "bad-link");

  const episode = blankEpisode(
    config,
    SEATS.map((seat) => ({ name: names[seat], kind: kinds[seat] })),
  );
  const heads = [...packed.sources].flatMap((code, index) => {
    const [turn, seat] = [Math.floor(index / SEAT_COUNT) + 1, index % SEAT_COUNT];
    return code === ABSENT ? [] : { turn, seat, source: SOURCES[Number(code)] };
  });
  const unpacked: FlatlandEpisode = {
    ...episode,
    withoutTalk: !talk,
    orders: unpackOrders(packed, config),
    stop: stop ? { tick: stop[0], rule: stop[1] } : null,
    registrations: baselines.flatMap((baseline, slot) => {
      const policy = talk?.policies[slot] ?? "";
      return baseline ? { slot, policy, kind: kinds[slot], baseline, tick: 0, afterOrders: false } : [];
    }),
    directives: heads.map((head, index) =>
      makeDirective(head, { latency_ms: talk?.latencies[index] ?? 0, say: talk?.says[index] ?? "" }),
    ),
    failures: talk?.failures ?? [],
    budgetGuard: packed.guard ?? null,
    deadSeats: packed.dead ?? episode.deadSeats,
    ordersRejected: packed.rejected ?? episode.ordersRejected,
    stopDetail: talk?.stopDetail ?? "",
  };
  return { ...unpacked, policies: registeredPolicies(unpacked) };
}

/** Four slots a turn, through the last turn that has a directive. */
function directiveGrid({ directives, config }: FlatlandEpisode): (Directive | undefined)[] {
  const byTurn = directivesByTurn(directives.filter(({ turn }) => turn <= turnCountOf(config)));
  const length = SEAT_COUNT * Math.max(0, ...byTurn.keys());
  return Array.from(
    { length },
    (_, index) => byTurn.get(Math.floor(index / SEAT_COUNT) + 1)?.[index % SEAT_COUNT],
  );
}

/**
 * A turn is one character a train. A hand-made file may order a train twice in a turn, which sends it
 * to its via point afresh; such a turn is twice as long, with the superseded orders first.
 */
function packOrders({ orders, config }: FlatlandEpisode): Pick<Packed, "orders" | "odd"> {
  const trainCount = trainCountOf(config);
  const table = [...VALID_ORDERS];
  const indices = new Map(table.map((order, index) => [orderKey(order), index]));
  const turns: { superseded: string[]; final: string[] }[] = [];
  const blank = () => new Array<string>(trainCount).fill(ABSENT);

  for (const record of orders) {
    if (record.turn < 1 || record.turn > turnCountOf(config)) continue;
    const { superseded, final } = (turns[record.turn - 1] ??= { superseded: blank(), final: blank() });
    for (const order of record.orders.filter(({ train }) => train < trainCount)) {
      if (!indices.has(orderKey(order))) indices.set(orderKey(order), table.push(order) - 1);
      const code = String.fromCharCode(FIRST_ORDER_CODE + indices.get(orderKey(order))!);
      if (final[order.train] !== ABSENT && final[order.train] !== code)
        superseded[order.train] = final[order.train];
      final[order.train] = code;
    }
  }
  const packed = Array.from(turns, (turn) => {
    if (!turn) return "";
    const repeats = turn.superseded.some((code) => code !== ABSENT);
    return [...(repeats ? turn.superseded : []), ...turn.final].join("");
  });
  const odd = table.slice(VALID_ORDERS.length).map(({ verb, arg }): [number, string] => [verb, arg]);
  return odd.length > 0 ? { orders: packed, odd } : { orders: packed };
}

function unpackOrders({ orders, odd = [] }: Pick<Packed, "orders" | "odd">, config: Config): OrdersRecord[] {
  const trainCount = trainCountOf(config);
  const table: Order[] = [...VALID_ORDERS, ...odd.map(([verb, arg]) => ({ verb, arg }))];
  checkLimit("The number of orders", orders.join("").length, MOST_ORDERS);
  return orders.flatMap((codes, index) => {
    if (![0, trainCount, 2 * trainCount].includes(codes.length))
      throw damaged("orders: a turn of the wrong length");
    const records = SEATS.map((seat): OrdersRecord => ({ turn: index + 1, seat, orders: [] }));
    codes.split("").forEach((code, place) => {
      if (code === ABSENT) return;
      const order = table[code.charCodeAt(0) - FIRST_ORDER_CODE] as Order | undefined;
      if (!order) throw damaged("orders: an unknown order");
      const train = place % trainCount;
      records[ownerOf(config, train)].orders.push({ train, ...order });
    });
    return records.filter((record) => record.orders.length > 0);
  });
}

const damaged = (problem: string) =>
  new InputError("bad-link", `This link's Flatland episode is damaged (${problem}). Ask for the link again.`);
