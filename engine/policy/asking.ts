/** Asks a user's policy for a decision as the games do: one retry, and then the fallback. */
import { noop, upperFirst } from "es-toolkit";
import type { FailedAttempt, Protocol, Reading } from "../core/protocol.ts";
import type { Decision, Play, Recorder } from "../core/turn-loop.ts";
import { plainText, prose, quote, type Prose } from "../text/prose.ts";
import { terminalText } from "../text/terminal.ts";
import {
  LONGEST_REPLY,
  type PolicyOptions,
  type Request,
  type Trouble,
  type UserPolicy,
} from "./contract.ts";
import { empty, toAuthor, tooLong, unreadable } from "./failures.ts";
import { notesAt, type Attempt } from "./log.ts";
import { requestFor, sharedByRequests } from "./request.ts";

/** Anything quicker is recorded as 0, so that code which always decides alike always makes the same file. */
const LEAST_LATENCY_MS = 1000;

const printTrouble = ({ alias, policy, seed, turn, text }: Trouble): void =>
  console.warn(terminalText(`${alias} (${policy}), seed ${seed}, turn ${turn}: ${plainText(text)}`));

function printOutput({ output }: Attempt): void {
  if (output !== "") console.warn(output.replace(/\n$/, ""));
}

const randomWord = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** For one episode. */
export type SharedBySeats = ReturnType<typeof sharedBySeats>;

export const sharedBySeats = (
  play: Play,
  protocol: Protocol,
  recorder: Recorder,
  options: PolicyOptions,
) => ({
  play,
  protocol,
  recorder,
  conversation: protocol.converse(recorder),
  requestBase: sharedByRequests(protocol, recorder.episode, randomWord()),
  /** By seat: what a policy noted at the latest turn that one played. */
  notes: [] as ({ turn: number; text: string } | undefined)[],
  options,
});

interface Occasion {
  shared: SharedBySeats;
  seat: number;
  turn: number;
}

/** A user's policy in its seat. */
export class Asker {
  private readonly name: string;
  private readonly policy: UserPolicy;
  private readonly onAttempt: Required<PolicyOptions>["onAttempt"];
  private deciding: Promise<Decision> | undefined;
  /** Told only when the next begins, since what a policy prints as it ends belongs to its last. */
  private latest: { attempt: Attempt; alias: string } | undefined;

  constructor(name: string, policy: UserPolicy, onAttempt: PolicyOptions["onAttempt"] = printOutput) {
    this.name = name;
    this.policy = policy;
    this.onAttempt = onAttempt;
  }

  decide(occasion: Occasion): Promise<Decision> {
    return (this.deciding = this.askWithRetry(occasion));
  }

  async release(): Promise<void> {
    // If another seat could not start, this one may still be thinking.
    await this.deciding?.catch(noop);
    const printed = await this.policy.release?.();
    const attempt = this.latest?.attempt;
    if (printed && attempt) {
      if (attempt.outputCut > 0) attempt.outputCut += printed.output.length;
      else attempt.output += printed.output;
      attempt.outputCut += printed.outputCut;
    }
    this.tellLatest();
  }

  private async askWithRetry(occasion: Occasion): Promise<Decision> {
    const { shared, seat, turn } = occasion;
    const { protocol, conversation, requestBase, notes, options } = shared;
    const policy = this.name;
    options.onTurn?.(turn, seat);
    const noted = notes[seat]?.turn === turn - 1 ? notes[seat].text : notesAt(options.log, turn - 1, seat);
    const view = conversation.view(seat, turn, noted);
    const map =
      (this.policy.isFunction && protocol.map?.tablesOf(shared.recorder.episode)) || requestBase.map;
    const failures: FailedAttempt[] = [];
    for (const deadline of protocol.deadlines) {
      const request = requestFor({ ...requestBase, map }, { seat, turn, view, failures });
      const { result, ms } = await this.attempt(occasion, request, deadline);
      notes[seat] = { turn, text: ("decision" in result && result.notes) || "" };
      if ("decision" in result) {
        for (const rejection of result.rejections) this.tell(occasion, "rejected", rejection);
        const latencyMs = ms < LEAST_LATENCY_MS ? 0 : Math.round(ms);
        return conversation.conclude(seat, turn, { ...result.decision, policy }, { failures, latencyMs });
      }
      failures.push(result);
      const why = quote(errorOf(result).message);
      this.tell(occasion, "failed-attempt", prose`Attempt ${request.attempt} failed. ${why}`);
    }

    const [[baseline, fallback]] = shared.play.baselines;
    this.tell(occasion, "fallback", prose`The ${baseline} plays this turn, as the fallback.`);
    const decision = await fallback(shared.recorder.simulation, seat, turn);
    return conversation.conclude(
      seat,
      turn,
      { ...decision, source: "fallback", policy },
      { failures, latencyMs: 0 },
    );
  }

  /** Sends one request, and keeps all that came of it for the log. */
  private async attempt(occasion: Occasion, request: Request, deadline: number) {
    const { shared, seat, turn } = occasion;
    const { inspectTurn, timeout = deadline } = shared.options;
    this.tellLatest();
    const { reply, ms, ...printed } = await this.policy.ask(request, {
      seconds: inspectTurn === undefined ? timeout : Infinity,
      // A user who has quit the debugger is not stopped again by the retry.
      pause: turn === inspectTurn && request.attempt === 1,
    });
    const result = typeof reply === "string" ? read(occasion, reply) : reply;
    const reading = "decision" in result ? result : null;
    const attempt: Attempt = {
      turn,
      seat,
      attempt: request.attempt,
      policy: this.name,
      module: this.policy.module ?? null,
      episode: request.episode,
      ms: Math.round(ms),
      reply: typeof reply === "string" ? reply : null,
      notes: reading?.notes ?? "",
      output: printed.output ?? "",
      outputCut: printed.outputCut ?? 0,
      error: "decision" in result ? null : errorOf(result),
      rejected: reading?.rejections.map(plainText) ?? [],
    };
    this.latest = { attempt, alias: shared.recorder.episode.seats[seat].alias };
    return { result, ms };
  }

  private tell({ shared, seat, turn }: Occasion, kind: Trouble["kind"], text: Prose): void {
    const { seed, seats } = shared.recorder.episode;
    const { onTrouble = printTrouble } = shared.options;
    onTrouble({ kind, seed, seat, turn, alias: seats[seat].alias, policy: this.name, text });
  }

  private tellLatest(): void {
    if (this.latest) this.onAttempt(this.latest.attempt, this.latest.alias);
    this.latest = undefined;
  }
}

function read(
  { shared: { protocol, recorder }, seat, turn }: Occasion,
  text: string,
): Reading | FailedAttempt {
  if (text.length > LONGEST_REPLY) return tooLong;
  if (text.trim() === "") return empty;
  return protocol.read(recorder.simulation, seat, turn, text) ?? unreadable(protocol.unreadable, text);
}

const errorOf = ({ detail, message, stack }: FailedAttempt): NonNullable<Attempt["error"]> => ({
  message: message ?? `${upperFirst(toAuthor(detail))}.`,
  stack: stack || null,
});
