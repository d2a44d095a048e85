/** Asks a user's policy for a decision as the games do: one retry, and then the fallback. */
import type { Decision, Play, Recorder } from "../core/turn-loop.ts";
import { plainText, prose, quote, type Prose } from "../text/prose.ts";
import { terminalText } from "../text/terminal.ts";
import {
  empty,
  LONGEST_REPLY,
  tooLong,
  type PolicyOptions,
  type Trouble,
  type UserPolicy,
} from "./contract.ts";
import type { FailedAttempt, Protocol, Reading } from "../core/protocol.ts";
import { cut } from "./text.ts";

const ATTEMPTS = 2;
const LONGEST_EVIDENCE = 200;
/** Anything quicker is recorded as 0, so that code which always decides alike always makes the same file. */
const LEAST_LATENCY_MS = 1000;

export interface NamedPolicy {
  name: string;
  policy: UserPolicy;
}

export const troubleLine = ({ alias, policy, seed, turn, text }: Trouble): string =>
  terminalText(`${alias} (${policy}), seed ${seed}, turn ${turn}: ${plainText(text)}`);

/** What the seats of one episode share. */
export type Sitting = ReturnType<typeof sittingFor>;

export const sittingFor = (
  play: Play,
  protocol: Protocol,
  recorder: Recorder,
  { onTrouble, onTurn }: PolicyOptions,
) => ({
  play,
  protocol,
  recorder,
  conversation: protocol.converse(recorder),
  briefing: protocol.briefing(recorder.episode),
  episodeId: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),
  onTurn,
  onTrouble: onTrouble ?? ((trouble) => console.warn(troubleLine(trouble))),
});

export async function askSeat(
  sitting: Sitting,
  { name, policy }: NamedPolicy,
  seat: number,
  turn: number,
): Promise<Decision> {
  const { protocol, conversation, briefing } = sitting;
  const { episode, simulation } = sitting.recorder;
  const { alias } = episode.seats[seat];
  const tell = (kind: Trouble["kind"], text: Prose) =>
    sitting.onTrouble({ kind, seed: episode.seed, seat, turn, alias, policy: name, text });
  function read(text: string): Reading | FailedAttempt {
    if (text.length > LONGEST_REPLY) return tooLong;
    if (text.trim() === "") return empty;
    const reading = protocol.read(simulation, seat, turn, text);
    return reading ?? { cause: "parse_error", detail: protocol.unreadable, evidence: text };
  }

  sitting.onTurn?.(turn, seat);
  const view = conversation.view(seat, turn);
  const failures: FailedAttempt[] = [];
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const askedAt = performance.now();
    const answer = await policy.ask({
      game: episode.game,
      episode: sitting.episodeId,
      attempt,
      briefing,
      view,
    });
    const tookMs = Math.round(performance.now() - askedAt);
    const result = typeof answer === "string" ? read(answer) : answer;
    if ("decision" in result) {
      for (const rejection of result.rejections) tell("rejected", rejection);
      const exchange = { failures, latencyMs: tookMs < LEAST_LATENCY_MS ? 0 : tookMs };
      return conversation.conclude(seat, turn, { ...result.decision, policy: name }, exchange);
    }
    failures.push(result);
    const evidence = result.evidence ? prose`: ${quote(cut(result.evidence, LONGEST_EVIDENCE))}` : ".";
    tell("failed-attempt", prose`Attempt ${attempt} failed: ${result.detail}${evidence}`);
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
