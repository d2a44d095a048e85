/** One seat's decision at one turn, whole: what it was told, what it replied, and what it could have done. */
import { pick } from "es-toolkit";
import { formatEdit } from "../../core/edit.ts";
import { badSetting } from "../../core/errors.ts";
import type { Fix } from "../../core/experiments.ts";
import type { SeatTurn } from "../../core/explainer.ts";
import type { Replay } from "../../core/replay.ts";
import { findSeat } from "../../core/seats.ts";
import { runToEnd } from "../../core/work.ts";
import { gameNamed } from "../../games/index.ts";
import { recordedRequest } from "../../actions/ask.ts";
import { attemptsAt, type Attempt, type PolicyLog } from "../../policy/log.ts";
import { whatIf } from "../../actions/play.ts";
import { nameAt, shownPlayer } from "../../core/handovers.ts";
import { bullets, markdown, paragraphs, section, table } from "../../text/markdown.ts";
import { plainText, type Prose } from "../../text/prose.ts";
import { terminalJson } from "../../text/terminal.ts";
import { attemptsMarkdown, editsMarkdown } from "./turn-parts.ts";
import { fixJson, gainMarkdown } from "./fixes.ts";
import { preamble } from "./preamble.ts";

export interface DecisionReport extends SeatTurn {
  turn: number;
  tick: number;
  briefing: object | null;
  /** A reply that makes the same decision. Replays do not keep the text that was sent. */
  reply: object | null;
  /** This decision's attempts, or null without a policy log. */
  log: Attempt[] | null;
  /** The line that a command is sent. Null past a failed check. */
  request: string | null;
  /** The other seats' calls in the same turn. */
  otherRadio: { from: string; text: string }[];
  /** The best change found for this seat at this turn. `gain` is in trains on time, or parcels over redraws. */
  alternative: (Fix & { gain: number }) | null;
  /** What was searched, or why nothing was. */
  searched: Prose;
}

interface DecisionOptions {
  /** The game's own number. */
  turn: number;
  seat: number | string;
  /** Without it, no alternative is sought. */
  hindsight?: boolean;
  log?: PolicyLog | null;
}

const SOURCE_WORDS = {
  llm: "The seat's own policy decided.",
  scripted: "A baseline decided.",
  fallback: "The seat gave no usable reply, so the fallback decided.",
};

/** Throws `InputError` unless the episode has such a turn. */
export function startOfPlayedTurn(replay: Replay, turn: number): number {
  const { rules, ticks, explainer } = replay;
  const tick = replay.turnStart(turn);
  if (Number.isInteger(turn) && tick >= 0 && tick < ticks && explainer.turn(turn).length > 0) return tick;
  const range = `Give one from ${rules.firstTurn} to ${replay.turnAt(ticks)}.`;
  throw badSetting(`There is no turn ${turn}. ${ticks > 0 ? range : "This episode has none."}`);
}

export async function explainDecision(
  replay: Replay,
  { turn, seat: wanted, hindsight = true, log }: DecisionOptions,
): Promise<DecisionReport> {
  const { episode } = replay;
  const seat = findSeat(episode, wanted);
  const tick = startOfPlayedTurn(replay, turn);
  const seats = replay.explainer.turn(turn);
  const protocol = await gameNamed(replay.game).protocol();
  return {
    ...seats[seat],
    turn,
    tick,
    briefing: protocol.briefing(episode),
    reply: protocol.replyOf(replay, seat, turn),
    log: log?.attempts.length ? attemptsAt(log, turn, seat) : null,
    request: await recordedRequest(replay, { turn, seat, log }),
    otherRadio: seats
      .filter((other) => other.seat !== seat && other.radio !== "")
      .map((other) => ({ from: episode.seats[other.seat].alias, text: other.radio })),
    ...(hindsight ? await bestAlternative(replay, turn, seat) : { alternative: null, searched: [] }),
  };
}

async function bestAlternative(replay: Replay, turn: number, seat: number) {
  if (!replay.canForkAt(turn))
    return {
      alternative: null,
      searched: ["This turn lies past the last good check, so nothing was tried."],
    };
  const experiments = await gameNamed(replay.game).experiments();
  const { fixes, note } = runToEnd(experiments.search(replay, { seat, turn, changes: 1 }));
  const best = fixes.at(0);
  if (!best) return { alternative: null, searched: note };
  const resultOf = ({ resultFacts }: Replay) => resultFacts.results?.[seat] ?? NaN;
  const resultWith = async (edits: string[]) => resultOf(await whatIf(replay, edits));
  // A diverged file's result is its own, and a fix gains over our simulation's.
  const before = async () => (replay.diverged ? resultWith([]) : resultOf(replay));
  const gain = best.effect?.mean ?? (await resultWith(best.edits.map(formatEdit))) - (await before());
  return { alternative: { ...best, gain }, searched: note };
}

export function decisionJson({ episode }: Replay, report: DecisionReport) {
  const { seat, alternative } = report;
  return {
    ...pick(report, ["turn", "tick", "seat", "source", "latencyMs"]),
    alias: episode.seats[seat].alias,
    player: nameAt(episode, seat, report.turn),
    label: episode.labels?.[seat] ?? null,
    ...pick(report, ["briefing", "view", "reply", "radio", "otherRadio", "notes", "log", "request"]),
    failures: report.failures.map(plainText),
    decisions: report.decisions.map(({ subject, value, was, result }) => ({
      subject: plainText(subject),
      value: plainText(value),
      was,
      result: result && plainText(result),
    })),
    followed: plainText(report.result),
    alternative: alternative && { ...alternative, ...fixJson(alternative) },
    searched: plainText(report.searched),
  };
}

export function decisionMarkdown(replay: Replay, report: DecisionReport): string {
  const { turn, tick, source, decisions, alternative } = report;
  const { alias } = replay.episode.seats[report.seat];
  const name = shownPlayer(replay.episode, report.seat, turn);
  const calls = [{ from: alias, text: report.radio }, ...report.otherRadio].filter(({ text }) => text !== "");
  const who = name ? `${alias} (${name})` : alias;
  return paragraphs(
    preamble(replay),
    section(
      markdown(`${who} at turn ${turn}, tick ${tick}`),
      paragraphs(
        source ? SOURCE_WORDS[source] : "The file does not say who decided.",
        bullets(report.failures.map(markdown)),
        table(
          ["Of", "Decided", "Was", "What followed"],
          decisions.map(({ subject, value, was, result }) =>
            [subject, value, [was ?? ""], result ?? []].map(plainText),
          ),
        ),
        markdown(report.result),
        report.notes && `Its note: ${markdown(report.notes)}`,
      ),
    ),
    attemptsMarkdown(report.log ?? []),
    section("Radio", bullets(calls.map(({ from, text }) => markdown(`${from}: ${text}`)))),
    section(
      "The best alternative",
      paragraphs(
        alternative ? `${editsMarkdown(alternative.edits)}. ${gainMarkdown(alternative)}` : "",
        markdown(report.searched),
      ),
    ),
    section("The decision, as a reply", jsonBlock(report.reply)),
    section("The view", jsonBlock(report.view)),
    section("The briefing", jsonBlock(report.briefing)),
  );
}

/** A line a key. Every line starts with a quote or a brace, so no text in it can close the fence. */
function jsonBlock(object: unknown): string {
  if (!object) return "";
  const lines = Object.entries(object).map(
    ([key, value]) => `  ${terminalJson(key)}: ${terminalJson(value)}`,
  );
  return ["```json", "{", lines.join(",\n"), "}", "```"].join("\n");
}
