import { isPlainObject, sumBy } from "es-toolkit";
import * as v from "valibot";
import { SEATS } from "../../../core/episode.ts";
import { InputError } from "../../../core/errors.ts";
import { withMark } from "../../../core/provenance.ts";
import { blankEpisode, excuseHandedOverSeats, registeredPolicies, type FlatlandEpisode } from "../episode.ts";
import { outcomeOf } from "../results.ts";
import { ALIASES } from "../rules/config.ts";
import { fromUtf8 } from "./bytes.ts";
import {
  budgetGuardSchema,
  failureSchema,
  registrationSchema,
  knownResults,
  parseJson,
  usedResultsSchema,
} from "./chats.ts";
import { readConfig } from "./config.ts";
import { parseDirective, peekDirective, type Directive } from "./directive.ts";
import { isResult, splitRecords, type RawChat } from "./records.ts";
import { Tokens } from "./tokens.ts";

type Chats = Pick<FlatlandEpisode, "registrations" | "directives" | "failures" | "budgetGuard" | "results">;

const chatSchema = v.looseObject({ k: v.string() });

export function episodeFromFile(bytes: Uint8Array, borrows = false): FlatlandEpisode {
  const { joins, orders, hashes, stop, ...records } = splitRecords(bytes);
  const tokens = new Tokens(joins.map(({ token }) => token));
  const { config, presentation, whatIf, mark } = readConfig(records.config, tokens.blank);
  const chats = readChats(records.chats, tokens);
  if (!borrows) detach(chats.directives);
  const { registrations } = chats;
  const results = v.parse(usedResultsSchema, chats.results ?? {});
  for (const record of orders) {
    for (const order of record.orders) if (order.arg.length > 2) order.arg = tokens.blank(order.arg);
  }

  const players = SEATS.map((seat) => {
    const joined = joins.findLast((join) => join.seat === seat)?.name;
    const kind = registrations.findLast(({ slot }) => slot === seat)?.kind ?? results.policyKinds?.[seat];
    return {
      name: joined
        ? tokens.blank(joined)
        : presentation.players.at(seat)?.name || (results.names ?? ALIASES)[seat],
      kind: kind === "llm" ? ("llm" as const) : ("scripted" as const),
    };
  });
  const inLobby = (seat: number) =>
    registrations.some(({ slot, tick, afterOrders }) => slot === seat && tick === 0 && !afterOrders);

  const episode = {
    ...blankEpisode(config, players),
    ...chats,
    presentation,
    whatIf,
    orders,
    stop,
    hashes,
    // With no registration at all, it is likelier that the chats were stripped than that nobody came.
    deadSeats: results.deadSeats ?? SEATS.map((seat) => registrations.length > 0 && !inLobby(seat)),
    ordersRejected: results.ordersRejected ?? SEATS.map(() => 0),
    stopDetail: results.stopDetail ?? "",
    recordedTicks: results.finalTick ?? stop?.tick ?? (hashes.length > 0 ? hashes.length / 2 - 1 : null),
    recordedOutcome: results.scores ? outcomeOf({ ...results, scores: results.scores }) : null,
  };
  excuseHandedOverSeats(episode);
  return withMark({ ...episode, policies: registeredPolicies(episode) }, whatIf, mark);
}

/** Like the game, this passes over chats that it cannot make out, unless a check would be lost with them. */
function readChats(raw: RawChat[], tokens: Tokens): Chats {
  const chats: Chats = { registrations: [], directives: [], failures: [], budgetGuard: null, results: null };
  for (const chat of raw) {
    const leaks = tokens.areIn(chat.json);
    const directive = leaks ? null : peekDirective(chat.json);
    if (directive) chats.directives.push(directive);
    else addChat(chats, parseJson(fromUtf8(chat.json), leaks ? tokens.blank : undefined), chat);
  }
  if (!chats.results && raw.some(isResult)) {
    const message = "This Flatland replay is damaged: its results cannot be read. Download it again.";
    throw new InputError("malformed", message);
  }
  return chats;
}

function addChat(chats: Chats, json: unknown, { tick, afterOrders }: RawChat): void {
  if (!v.is(chatSchema, json)) return;
  if (json.k === "directive") {
    const directive = parseDirective(json);
    if (directive) chats.directives.push(directive);
  } else if (json.k === "register") {
    const registration = shaped(registrationSchema, json);
    if (registration) chats.registrations.push({ ...registration, tick, afterOrders });
  } else if (json.k === "fallback") {
    const failure = shaped(failureSchema, json);
    if (failure) chats.failures.push(failure);
  } else if (json.k === "budget_guard") {
    chats.budgetGuard ??= shaped(budgetGuardSchema, json);
  } else if (json.k === "result" && isPlainObject(json.results)) {
    chats.results = knownResults(json.results);
  }
}

function shaped<Schema extends v.GenericSchema>(schema: Schema, json: unknown): v.InferOutput<Schema> | null {
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  return parsed.success ? parsed.output : null;
}

/** Moves the directives into a buffer of their own: a view of the file would keep its tokens too. */
function detach(directives: Directive[]): void {
  const pool = new Uint8Array(sumBy(directives, ({ json }) => json.length));
  let used = 0;
  for (const directive of directives) {
    pool.set(directive.json, used);
    directive.json = pool.subarray(used, (used += directive.json.length));
  }
}
