/** How the game turns a reply's text into orders. */
import { bracedSpans, parseObject, widestSpan } from "../../../policy/lenient-json.ts";
import {
  cut,
  isObject,
  lowerCased,
  onOneLine,
  trimmed,
  upperCased,
  type JsonObject,
} from "../../../policy/text.ts";
import { prose, quote, type Prose } from "../../../text/prose.ts";
import { sameOrder, VALID_ORDERS, Verb, VERB_NAMES, type TrainOrder } from "../rules/orders.ts";
import { Status } from "../rules/state.ts";
import { membersOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

const BYTES_READ = 4096;
const LONGEST_SAY = 120;
const LONGEST_NOTES = 240;

const ARGUMENTS = new Map<number, { key: string; choices: string }>([
  [Verb.siding, { key: "at", choices: "S1 to S6" }],
  [Verb.route, { key: "via", choices: "A to H, S1 to S6 or J1 to J9" }],
]);

type Entry = { train: string } & (
  { verb: "run" | "hold" } | { verb: "siding"; at: string } | { verb: "route"; via: string }
);

/** What a policy should send. The game makes what it can of anything else. */
export interface Reply {
  /** A train that is not named keeps its order. */
  orders?: Entry[];
  /** Heard by the other seats at the next turn. */
  say?: string;
  /** Comes back at the next turn as `your_notes`. */
  notes?: string;
}

interface Dispatch {
  /** One for each of the seat's trains. */
  orders: TrainOrder[];
  unnamed: number[];
  say: string;
  notes: string;
  /** One for each entry that counts towards `ordersRejected`. */
  rejections: Prose[];
}

export const UNREADABLE = `no JSON object in the reply's first ${BYTES_READ} bytes`;

/** Null if the attempt fails. */
export function readReply(world: World, seat: number, text: string): Dispatch | null {
  const reply = findObject(text);
  if (!reply) return null;
  const orders = membersOf(world.trainsOf(seat)).map((train) => {
    const { verb, arg } = world.orderOf(train);
    return { train, verb, arg };
  });
  const claimed = new Set<TrainOrder>();

  /** Gives the reason if the entry is rejected. */
  function take(entry: unknown): Prose | null {
    if (claimed.size === orders.length) return prose`all ${orders.length} trains have been named already`;
    if (!isObject(entry)) return ["it is not an object"];
    const id = nameIn(entry.train);
    const order = orders.find(({ train }) => trainId(train) === id);
    if (!order) {
      const own = `${trainId(orders[0].train)} to ${trainId(orders.at(-1)!.train)}`;
      return prose`the seat's trains are ${own}, and “train” is ${given(entry.train)}`;
    }
    if (world.state.status[order.train] === Status.arrived) return [`${id} has arrived`];
    if (claimed.has(order)) return [`${id} has been named already`];
    claimed.add(order);

    const verb = VERB_NAMES.indexOf(cut(lowerCased(trimmed(entry.verb)), 6));
    if (verb < 0)
      return prose`${id}'s “verb” must be run, hold, siding or route, and is ${given(entry.verb)}`;
    const argument = ARGUMENTS.get(verb);
    const wanted = { verb, arg: argument ? nameIn(entry[argument.key]) : "" };
    if (argument && !VALID_ORDERS.some((valid) => sameOrder(valid, wanted))) {
      return prose`${id}'s “${argument.key}” must be ${argument.choices}, and is ${given(entry[argument.key])}`;
    }
    Object.assign(order, wanted);
    return null;
  }

  const entries: unknown[] = Array.isArray(reply.orders) ? reply.orders : [];
  const rejections = entries.flatMap((entry, index) => {
    const reason = take(entry);
    return reason ? [prose`Order ${index + 1} is rejected: ${reason}.`] : [];
  });
  const unnamed = orders.filter((order) => !claimed.has(order)).map(({ train }) => train);
  return {
    orders,
    unnamed,
    say: line(reply.say, LONGEST_SAY),
    notes: line(reply.notes, LONGEST_NOTES),
    rejections,
  };
}

export function entryOf({ train, verb, arg }: TrainOrder): object {
  const key = ARGUMENTS.get(verb)?.key;
  return { train: trainId(train), verb: VERB_NAMES[verb], ...(key && { [key]: arg }) };
}

const [encoder, room] = [new TextEncoder(), new Uint8Array(BYTES_READ)];

function findObject(reply: string): JsonObject | null {
  const text = reply.slice(0, encoder.encodeInto(reply, room).read);
  for (const span of bracedSpans(text)) {
    const object = parseObject(span);
    if (object) return object;
  }
  return parseObject(widestSpan(text));
}

const nameIn = (value: unknown): string => cut(upperCased(trimmed(value)), 4);

const line = (value: unknown, length: number): string =>
  cut(trimmed(onOneLine(value).replace(/[^ -\uffff]/g, "")), length);

const given = (value: unknown) => (value === undefined ? "missing" : quote(cut(JSON.stringify(value), 40)));
