import { hasHash } from "../checker.ts";
import { tickOfTurn, type FlatlandEpisode } from "../episode.ts";
import { ALIASES } from "../rules/config.ts";
import type { OrdersRecord } from "../rules/orders.ts";
import { END_RULES } from "../rules/state.ts";
import { ByteWriter, toUtf8 } from "./bytes.ts";
import { writeConfig } from "./config.ts";
import { cleanJson } from "./directive.ts";
import { FORMAT_VERSION, GAME_NAME, GAME_VERSION, MAGIC, RecordType } from "./header.ts";
import { writeJson } from "./chats.ts";

/** The order of the records that share a tick. Each seat's orders and directive take `seats` plus its number. */
const Rank = { hash: 0, registration: 1, seats: 2, budgetGuard: 6, failure: 7, lateRegistration: 8 };

interface Entry {
  tick: number;
  rank: number;
  write(writer: ByteWriter): unknown;
}

/** The game's own format, with empty tokens. */
export function episodeToFile(episode: FlatlandEpisode): Uint8Array {
  const writer = new ByteWriter().raw(toUtf8(MAGIC)).u16(FORMAT_VERSION);
  writer.text(GAME_NAME).text(GAME_VERSION).text(writeConfig(episode));
  episode.seats.forEach(({ name }, seat) => writer.u8(RecordType.join).u8(seat).text(name).text(""));

  const entries = [...hashEntries(episode), ...ordersEntries(episode), ...chatEntries(episode)];
  for (const entry of entries.sort((a, b) => a.tick - b.tick || a.rank - b.rank)) entry.write(writer);

  const { stop, results } = episode;
  if (stop) writer.u8(RecordType.stop).u16(stop.tick).u8(END_RULES.indexOf(stop.rule));
  if (results) writer.u8(RecordType.chat).text(writeJson({ k: "result", results }));
  return writer.u8(RecordType.end).finish();
}

function* hashEntries({ hashes }: FlatlandEpisode): Generator<Entry> {
  for (let tick = 0; 2 * tick < hashes.length; tick++) {
    if (!hasHash(hashes, tick)) continue;
    const [high, low] = hashes.subarray(2 * tick);
    yield {
      tick,
      rank: Rank.hash,
      write: (writer) => writer.u8(RecordType.hash).u16(tick).i32(low).i32(high),
    };
  }
}

function* ordersEntries(episode: FlatlandEpisode): Generator<Entry> {
  // A turn's records apply in file order, so one that came out of seat order must not be sorted back.
  const latestSeat = new Map<number, number>();
  for (const record of episode.orders) {
    const seat = Math.min(Math.max(record.seat, latestSeat.get(record.turn) ?? 0), ALIASES.length - 1);
    latestSeat.set(record.turn, seat);
    const tick = tickOfTurn(episode, record.turn);
    yield { tick, rank: Rank.seats + seat, write: (writer) => writeOrders(writer, record) };
  }
}

function writeOrders(writer: ByteWriter, { turn, seat, orders }: OrdersRecord): void {
  writer.u8(RecordType.orders).u16(turn).u8(seat).u8(orders.length);
  for (const { train, verb, arg } of orders) writer.u8(train).u8(verb).text(arg);
}

function* chatEntries(episode: FlatlandEpisode): Generator<Entry> {
  const chat = (tick: number, rank: number, text: () => string | Uint8Array): Entry => ({
    tick,
    rank,
    write: (writer) => writer.u8(RecordType.chat).text(text()),
  });
  for (const { tick, afterOrders, slot, policy, kind, baseline } of episode.registrations) {
    const json = { k: "register", slot, alias: ALIASES[slot], policy, kind, baseline };
    yield chat(tick, afterOrders ? Rank.lateRegistration : Rank.registration, () => JSON.stringify(json));
  }
  for (const directive of episode.directives) {
    const tick = tickOfTurn(episode, directive.turn);
    yield chat(tick, Rank.seats + directive.seat, () => cleanJson(directive));
  }
  const { budgetGuard } = episode;
  if (budgetGuard) {
    const tick = tickOfTurn(episode, budgetGuard.turn);
    yield chat(tick, Rank.budgetGuard, () => JSON.stringify({ k: "budget_guard", ...budgetGuard }));
  }
  for (const failure of episode.failures) {
    const tick = tickOfTurn(episode, failure.turn);
    yield chat(tick, Rank.failure, () => JSON.stringify({ k: "fallback", ...failure }));
  }
}
