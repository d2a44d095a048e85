/** What `ask` says of a policy that was shown an episode's requests. */
import { sumBy, uniq } from "es-toolkit";
import type { Asked } from "../../actions/ask.ts";
import { formatEdit } from "../../core/edit.ts";
import type { Replay } from "../../core/replay.ts";
import { bullets, markdown, paragraphs } from "../../text/markdown.ts";
import { listText } from "../../text/phrases.ts";
import { counted } from "../../text/prose.ts";
import { attemptsMarkdown, editsMarkdown } from "./turn-parts.ts";
import { preamble } from "./preamble.ts";

/** The policy gave no usable reply, so the fallback decided. */
const isLost = ({ attempts }: Asked): boolean => Boolean(attempts.at(-1)?.error);

export const departs = (asked: Asked): boolean => asked.edits.length > 0 || isLost(asked);

export function askedJson({ episode }: Replay, asked: Asked) {
  const { turn, seat, edits, attempts } = asked;
  return {
    turn,
    seat,
    alias: episode.seats[seat].alias,
    edits: edits.map(formatEdit),
    reply: attempts.at(-1)?.reply ?? null,
    output: attempts.map(({ output }) => output).join(""),
    outputCut: sumBy(attempts, ({ outputCut }) => outputCut),
    fallback: isLost(asked),
    errors: attempts.flatMap(({ error }) => error ?? []),
    rejected: attempts.flatMap(({ rejected }) => rejected),
  };
}

function outcomeMarkdown(asked: Asked): string {
  const edits = editsMarkdown(asked.edits);
  if (!isLost(asked)) return edits || "As recorded.";
  return `The turn is lost, and the fallback decides ${edits ? `otherwise: ${edits}.` : "as recorded."}`;
}

function caveats(replay: Replay): string {
  return paragraphs(
    replay.stopsEarly ? "The turns past its last good check are not shown to the policy." : "",
    replay.episode.withoutTalk
      ? "This episode came without its radio and notes, so the requests lack them too."
      : "",
  );
}

/** An error may end in a quotation of the reply. */
const fullStopped = (text: string) => (text.endsWith(".") ? text : `${text}.`);

/** The turns at which it decides otherwise, or first has some trouble. */
export function askedMarkdown(replay: Replay, all: Asked[]): string {
  const aliases = uniq(all.map(({ seat }) => replay.episode.seats[seat].alias));
  const told = new Set<string>();
  const lines = all.flatMap((asked) => {
    const { turn, seat, attempts } = asked;
    const troubles = uniq(attempts.flatMap(({ error, rejected }) => error?.message ?? rejected.slice(0, 1)));
    if (!departs(asked) && troubles.every((trouble) => told.has(trouble))) return [];
    for (const trouble of troubles) told.add(trouble);
    const when = `Turn ${turn}${aliases.length > 1 ? `, ${markdown(replay.episode.seats[seat].alias)}` : ""}`;
    return [`${when}:`, outcomeMarkdown(asked), ...troubles.map(fullStopped).map(markdown)].join(" ");
  });
  const [otherwise, lost] = [all.filter((one) => departs(one) && !isLost(one)), all.filter(isLost)];
  const turns = `${counted(all.length, "turn")} of ${listText(aliases)}`;
  const headline = all.some(departs)
    ? `Of the ${turns}, the policy decides otherwise at ${otherwise.length || "none"}${lost.length > 0 ? `, and loses ${lost.length}` : ""}.`
    : `The policy decides as recorded at ${all.length > 1 ? "all" : "the"} ${turns}.`;
  const refused = all.filter(({ attempts }) => attempts.some(({ rejected }) => rejected.length > 0));
  const rejections =
    refused.length > 0 ? ` Part of its reply is rejected at ${counted(refused.length, "turn")}.` : "";
  return paragraphs(
    preamble(replay),
    caveats(replay),
    markdown(headline + rejections),
    bullets(lines),
    lines.length > 0
      ? "Each turn starts from the recorded state, whatever the policy said before. `--turn N` shows one in full, and `whatif --policy` plays on from it."
      : "",
  );
}

/** One turn in full. */
export const askedTurnMarkdown = (replay: Replay, seats: Asked[]): string =>
  paragraphs(
    preamble(replay),
    caveats(replay),
    ...seats.flatMap((asked) => [
      `${markdown(replay.episode.seats[asked.seat].alias)} at turn ${asked.turn}: ${outcomeMarkdown(asked)}`,
      attemptsMarkdown(asked.attempts),
    ]),
  );
