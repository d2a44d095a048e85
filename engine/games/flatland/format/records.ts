import { checkLimit } from "../../../core/limits.ts";
import { InputError } from "../../../core/errors.ts";
import {
  LONGEST_ARGUMENT_BYTES,
  MOST_DISTINCT_ORDERS,
  MOST_JOINS,
  MOST_ORDERS,
  MOST_RECORDS,
} from "../limits.ts";
import { VERB_NAMES, type OrdersRecord } from "../rules/orders.ts";
import type { Stop } from "../rules/simulation.ts";
import { END_RULES } from "../rules/state.ts";
import { ByteReader, cutOff, fromUtf8 } from "./bytes.ts";
import { FORMAT_VERSION, GAME_NAME, GAME_VERSION, MAGIC, RecordType } from "./header.ts";

/** A chat's bytes, and where play had reached. */
export interface RawChat {
  json: Uint8Array;
  tick: number;
  afterOrders: boolean;
}

/** A file taken apart, with its JSON still unread and its tokens still in it. */
interface Records {
  config: string;
  joins: { seat: number; name: string; token: string }[];
  orders: OrdersRecord[];
  chats: RawChat[];
  hashes: Int32Array;
  stop: Stop | null;
}

export const isResult = ({ json }: RawChat): boolean =>
  /"k"\s*:\s*"result"/.test(fromUtf8(json.subarray(0, 32)));

/** A broken download leaves zeros where its bytes never came, and a zero reads as the end mark. */
export function splitRecords(bytes: Uint8Array): Records {
  const reader = new ByteReader(bytes);
  const lastByte = bytes.findLastIndex((byte) => byte !== 0);
  let records;
  try {
    records = readRecords(reader);
  } catch (error) {
    throw reader.offset > lastByte + 1 && bytes.length > reader.offset ? cutOff(lastByte + 1) : error;
  }
  const holed = records.chats.find(hasHole);
  if (holed) throw cutOff(holed.json.byteOffset - bytes.byteOffset + holed.json.indexOf(0));
  const last = records.chats.at(-1);
  const isWhole =
    last?.json.at(-1) !== 0 && (records.chats.findLast(isResult) || isBlank(bytes.subarray(reader.offset)));
  if (isWhole) return records;
  throw cutOff(Math.min(reader.offset, lastByte + 1));
}

/** JSON holds no zero, and a download loses no less than a sector of 512 bytes, so a few bytes tell. */
function hasHole({ json }: RawChat): boolean {
  for (let at = 256; at < json.length; at += 256) if (json[at] === 0) return true;
  return false;
}

const isBlank = (bytes: Uint8Array) => bytes.every((byte) => byte === 0x20 || byte === 0x0a || byte === 0x0d);

function readRecords(reader: ByteReader): Records {
  readHeader(reader);
  const config = reader.text();
  const records: Records = {
    config,
    joins: [],
    orders: [],
    chats: [],
    hashes: new Int32Array(1024),
    stop: null,
  };
  const distinctOrders = new Set<string>();
  let orderCount = 0;
  let tick = 0;
  let lastHashed = -1;
  let afterOrders = false;

  for (let type = reader.u8(); type !== RecordType.end; type = reader.u8()) {
    if (type === RecordType.hash) {
      tick = readHash(reader, records);
      lastHashed = Math.max(lastHashed, tick);
      afterOrders = false;
      continue;
    }
    if (type === RecordType.orders) {
      const record = readOrders(reader, distinctOrders);
      records.orders.push(record);
      checkLimit("The number of orders", (orderCount += record.orders.length), MOST_ORDERS);
      afterOrders = true;
    } else if (type === RecordType.chat) {
      records.chats.push({ json: reader.slice(), tick, afterOrders });
    } else if (type === RecordType.join) {
      records.joins.push({ seat: reader.u8(), name: reader.text(), token: reader.text() });
      checkLimit("The number of joins", records.joins.length, MOST_JOINS);
    } else if (type === RecordType.stop) {
      records.stop = readStop(reader);
    } else if (type === RecordType.leave) {
      reader.u8();
    } else {
      throw damaged(reader, `record type ${type}`);
    }
    checkLimit("The number of records", records.orders.length + records.chats.length, MOST_RECORDS);
  }
  records.hashes = records.hashes.slice(0, 2 * (lastHashed + 1));
  return records;
}

function readHeader(reader: ByteReader): void {
  if (fromUtf8(reader.slice(MAGIC.length)) !== MAGIC) {
    throw new InputError("not-a-replay", "This is not a Flatland replay. Open the episode's .replay file.");
  }
  const format = reader.u16();
  if (format > FORMAT_VERSION) throw newer(`replay format ${format}`);
  if (format < FORMAT_VERSION) throw damaged(reader, `format version ${format}`);
  const game = reader.text();
  if (game !== GAME_NAME) {
    throw new InputError(
      "other-game",
      `This is a replay of ${JSON.stringify(game.slice(0, 40))}, not of Flatland. Open it in that game's own viewer.`,
    );
  }
  const version = reader.text();
  if (version !== GAME_VERSION) throw newer(`game version ${JSON.stringify(version.slice(0, 20))}`);
}

/** Gives the tick. */
function readHash(reader: ByteReader, records: Records): number {
  const tick = reader.u16();
  if (2 * tick >= records.hashes.length) {
    const grown = new Int32Array(4 * tick);
    grown.set(records.hashes);
    records.hashes = grown;
  }
  records.hashes[2 * tick + 1] = reader.i32();
  records.hashes[2 * tick] = reader.i32();
  return tick;
}

function readOrders(reader: ByteReader, distinct: Set<string>): OrdersRecord {
  const record: OrdersRecord = { turn: reader.u16(), seat: reader.u8(), orders: [] };
  for (let left = reader.u8(); left > 0; left--) {
    const train = reader.u8();
    const verb = reader.u8();
    if (verb >= VERB_NAMES.length) throw damaged(reader, `order verb ${verb}`);
    const length = reader.stringLength();
    const arg = reader.text(length);
    if (length > 0) {
      // A byte that is not UTF-8 decodes to three, so the limit is on what will be hashed.
      checkLimit(
        "An order's argument in bytes",
        arg.includes("\uFFFD") ? 3 * length : length,
        LONGEST_ARGUMENT_BYTES,
      );
      checkLimit("The number of distinct orders", distinct.add(verb + arg).size, MOST_DISTINCT_ORDERS);
    }
    record.orders.push({ train, verb, arg });
  }
  return record;
}

function readStop(reader: ByteReader): Stop {
  const tick = reader.u16();
  const code = reader.u8();
  const rule = END_RULES.at(code);
  if (rule !== "wallClock" && rule !== "fault") throw damaged(reader, `stop code ${code}`);
  return { tick, rule };
}

const damaged = (reader: ByteReader, what: string) =>
  new InputError(
    "malformed",
    `This Flatland replay is damaged: near byte ${reader.offset} it has ${what}, which the game never writes. Download it again, as a binary file.`,
  );

const newer = (what: string) =>
  new InputError(
    "newer-version",
    `This Flatland replay has ${what}, and Signalbox knows only version 1. Update Signalbox, or use the game's own viewer.`,
  );
