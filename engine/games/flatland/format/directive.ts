import * as v from "valibot";
import { SOURCES, type DecisionSource } from "../../../core/episode.ts";
import { seatNumber } from "../../../core/shapes.ts";
import { ALIASES } from "../rules/config.ts";
import { fromUtf8, toUtf8 } from "./bytes.ts";
import { parseJson, turnSchema } from "./chats.ts";

/** One seat's account of one turn. These are most of a file, so they stay as bytes until shown. */
export interface Directive {
  turn: number;
  seat: number;
  source: DecisionSource;
  json: Uint8Array;
  /** We made `json` ourselves, so it holds nothing that must not be passed on. */
  isOurs?: true;
}

const point = v.tuple([v.number(), v.number()]);
const names = v.array(v.string());

const ownTrainSchema = v.object({
  id: v.string(),
  state: v.string(),
  cell: v.nullable(point),
  heading: v.string(),
  ticks_per_cell: v.number(),
  target: v.string(),
  scheduled_arrival: v.number(),
  ticks_late: v.number(),
  order: v.string(),
  order_age_turns: v.number(),
  last_order_result: v.string(),
  blocked_ticks_last_turn: v.number(),
  malfunction_left: v.number(),
  earliest_departure: v.optional(v.number()),
  order_arg: v.optional(v.string()),
  route_next: names,
  next_decision: v.nullable(v.object({ node: v.string(), eta_ticks: v.number() })),
});

const occupantSchema = v.object({
  id: v.string(),
  by: v.string(),
  cell: point,
  heading: v.string(),
  ticks_per_cell: v.number(),
  state: v.string(),
  stalled: v.optional(v.number()),
});

const viewSchema = v.object({
  you: v.string(),
  dispatchers: names,
  turn: v.number(),
  of: v.number(),
  tick: v.number(),
  turn_ticks: v.number(),
  ticks_left: v.number(),
  network: v.object({
    name: v.string(),
    width: v.number(),
    height: v.number(),
    stations: names,
    sidings: names,
    junctions: names,
  }),
  your_trains: v.array(ownTrainSchema),
  block_occupancy: v.array(occupantSchema),
  radio: v.array(v.object({ from: v.string(), text: v.string() })),
  network_status: v.object({
    arrived: v.number(),
    on_time: v.number(),
    malfunctions: v.number(),
    jam: names,
    deadlock: names,
    deadlock_cells: v.array(point),
  }),
});

const bodySchema = v.object({
  latency_ms: v.fallback(v.pipe(v.number(), v.finite()), 0),
  orders: v.fallback(v.array(v.object({ train: v.string(), verb: v.string(), arg: v.string() })), []),
  say: v.fallback(v.string(), ""),
  view: v.fallback(v.optional(viewSchema), undefined),
});

const headSchema = v.object({ turn: turnSchema, slot: seatNumber, source: v.picklist(SOURCES) });

/** What a seat was shown when it decided. */
export type SeatView = v.InferOutput<typeof viewSchema>;
type DirectiveBody = v.InferOutput<typeof bodySchema>;

const SILENCE: DirectiveBody = { latency_ms: 0, orders: [], say: "", view: undefined };
const USUAL_START = /^\{"k":"directive","turn":([1-9]\d{0,3}),"slot":([0-3]),"alias":"\w+","source":"(\w+)"/;
const USUAL_START_BYTES = 80;

/** Recognises a directive that starts as the game writes them, without parsing the rest. */
export function peekDirective(json: Uint8Array): Directive | null {
  const start = USUAL_START.exec(fromUtf8(json.subarray(0, USUAL_START_BYTES)));
  const source = start && SOURCES.find((known) => known === start[3]);
  return source ? { turn: Number(start[1]), seat: Number(start[2]), source, json } : null;
}

/** From a chat that has had to be parsed. */
export function parseDirective(chat: unknown): Directive | null {
  if (!v.is(headSchema, chat)) return null;
  return makeDirective({ turn: chat.turn, seat: chat.slot, source: chat.source }, v.parse(bodySchema, chat));
}

export function makeDirective(head: Omit<Directive, "json">, body: Partial<DirectiveBody> = {}): Directive {
  const { turn, seat, source } = head;
  return { turn, seat, source, json: toUtf8(directiveText(head, { ...SILENCE, ...body })), isOurs: true };
}

function directiveText({ turn, seat, source }: Omit<Directive, "json">, body: DirectiveBody): string {
  return JSON.stringify({ k: "directive", turn, slot: seat, alias: ALIASES[seat], source, ...body });
}

/** As it may be written to a file: one that was read could hold anything, a token too. */
export const cleanJson = (directive: Directive): Uint8Array =>
  directive.isOurs ? directive.json : toUtf8(directiveText(directive, bodyOf(directive)));

export const bodyOf = ({ json }: Directive): DirectiveBody => parseBody(fromUtf8(json));

/** The radio call and the latency, which come before the view and so cost a tenth as much. */
export function talkOf({ json }: Directive): Pick<DirectiveBody, "say" | "latency_ms"> {
  const text = fromUtf8(json);
  const viewAt = text.indexOf(',"view":');
  const { say, latency_ms } = parseBody(viewAt < 0 ? text : `${text.slice(0, viewAt)}}`);
  return { say, latency_ms };
}

/** By turn, then by seat. Of two for one seat and turn, the later counts. */
export function directivesByTurn(directives: Directive[]): Map<number, (Directive | undefined)[]> {
  const turns = new Map<number, Directive[]>();
  for (const directive of directives) {
    if (!turns.has(directive.turn)) turns.set(directive.turn, []);
    turns.get(directive.turn)![directive.seat] = directive;
  }
  return turns;
}

const parseBody = (text: string): DirectiveBody => v.parse(v.fallback(bodySchema, SILENCE), parseJson(text));
