/** Asks a user's policy for a decision as the games do: one retry, and then the fallback. */
import { upperFirst } from "es-toolkit";
import type { FailedAttempt, Protocol, Reading } from "../core/protocol.ts";
import type { Decision, Play, Recorder } from "../core/turn-loop.ts";
import { plainText, prose, quote, type Prose } from "../text/prose.ts";
import { terminalText } from "../text/terminal.ts";
import { LONGEST_REPLY, type PolicyOptions, type Trouble, type UserPolicy } from "./contract.ts";
import { empty, toAuthor, tooLong, unreadable } from "./failures.ts";
import { notesAt, type Attempt } from "./log.ts";
import { requestFor, sharedByRequests } from "./request.ts";

/** Anything quicker is recorded as 0, so that code which always decides alike always makes the same file. */
const LEAST_LATENCY_MS = 1000;

const troubleLine = ({ alias, policy, seed, turn, text }: Trouble): string =>
  terminalText(`${alias} (${policy}), seed ${seed}, turn ${turn}: ${plainText(text)}`);

function printOutput({ output }: Attempt): void {
  if (output !== "") console.warn(output.replace(/\n$/, ""));
}

const randomWord = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** What the seats of one episode share. */
export type Sitting = ReturnType<typeof sittingFor>;

export const sittingFor = (play: Play, protocol: Protocol, recorder: Recorder, options: PolicyOptions) => ({
  play,
  protocol,
  recorder,
  conversation: protocol.converse(recorder),
  shared: sharedByRequests(protocol, recorder.episode, randomWord()),
  /** By seat: what a policy noted at the latest turn that one played. */
  notes: [] as ({ turn: number; text: string } | undefined)[],
  options,
});

/** A user's policy in its seat. */
export class Asker {
  readonly name: string;
  private readonly policy: UserPolicy;
  private readonly onAttempt: Required<PolicyOptions>["onAttempt"];
  private alias = "";
  /** Told only when the next begins, since what a policy prints as it ends belongs to its last. */
  private latest: Attempt | undefined;

  constructor(name: string, policy: UserPolicy, onAttempt: PolicyOptions["onAttempt"] = printOutput) {
    this.name = name;
    this.policy = policy;
    this.onAttempt = onAttempt;
  }

  async decide(sitting: Sitting, seat: number, turn: number): Promise<Decision> {
    const { protocol, conversation, shared, notes, options } = sitting;
    const { episode, simulation } = sitting.recorder;
    const { name, policy } = this;
    const alias = (this.alias = episode.seats[seat].alias);
    const { onTrouble = (trouble) => console.warn(troubleLine(trouble)) } = options;
    const tell = (kind: Trouble["kind"], text: Prose) =>
      onTrouble({
        kind,
        seed: episode.seed,
        seat,
        turn,
        alias,
        policy: name,
        text,
      });
    function read(text: string): Reading | FailedAttempt {
      if (text.length > LONGEST_REPLY) return tooLong;
      if (text.trim() === "") return empty;
      return protocol.read(simulation, seat, turn, text) ?? unreadable(protocol.unreadable, text);
    }

    options.onTurn?.(turn, seat);
    const noted = notes[seat]?.turn === turn - 1 ? notes[seat].text : notesAt(options.log, turn - 1, seat);
    const view = conversation.view(seat, turn, noted);
    const failures: FailedAttempt[] = [];
    for (const deadline of protocol.deadlines) {
      this.tellLatest();
      const request = requestFor(shared, { seat, turn, view, failures });
      const { reply, ms, ...printed } = await policy.ask(request, {
        seconds: options.inspectTurn === undefined ? (options.timeout ?? deadline) : Infinity,
        pause: turn === options.inspectTurn,
      });
      const result = typeof reply === "string" ? read(reply) : reply;
      const reading = "decision" in result ? result : null;
      const error = "decision" in result ? null : errorOf(result);
      this.latest = {
        turn,
        seat,
        attempt: request.attempt,
        policy: name,
        module: policy.module ?? null,
        episode: request.episode,
        ms: Math.round(ms),
        reply: typeof reply === "string" ? reply : null,
        notes: reading?.notes ?? "",
        output: printed.output ?? "",
        outputCut: printed.outputCut ?? 0,
        error,
        rejected: reading?.rejections.map(plainText) ?? [],
      };
      notes[seat] = { turn, text: this.latest.notes };
      if ("decision" in result) {
        for (const rejection of result.rejections) tell("rejected", rejection);
        const exchange = { failures, latencyMs: ms < LEAST_LATENCY_MS ? 0 : Math.round(ms) };
        return conversation.conclude(seat, turn, { ...result.decision, policy: name }, exchange);
      }
      failures.push(result);
      tell("failed-attempt", prose`Attempt ${request.attempt} failed. ${quote(error!.message)}`);
    }

    const [[baseline, fallback]] = sitting.play.baselines;
    tell("fallback", prose`The ${baseline} plays this turn, as the fallback.`);
    const decision: Decision = {
      ...(await fallback(simulation, seat, turn)),
      source: "fallback",
      policy: name,
    };
    return conversation.conclude(seat, turn, decision, { failures, latencyMs: 0 });
  }

  async release(): Promise<void> {
    const last = await this.policy.release?.();
    if (last && this.latest) {
      this.latest.outputCut += last.outputCut + (this.latest.outputCut > 0 ? last.output.length : 0);
      if (this.latest.outputCut === last.outputCut) this.latest.output += last.output;
    }
    this.tellLatest();
  }

  private tellLatest(): void {
    if (this.latest) this.onAttempt(this.latest, this.alias);
    this.latest = undefined;
  }
}

const errorOf = ({ detail, message, stack }: FailedAttempt): NonNullable<Attempt["error"]> => ({
  message: message ?? `${upperFirst(toAuthor(detail))}.`,
  stack: stack || null,
});
