/** What `fix` says of a search. */
import { formatEdit } from "../../core/edit.ts";
import type { Dial, Experiments, Fix, SearchProgress } from "../../core/experiments.ts";
import type { Replay } from "../../core/replay.ts";
import { markdown, numbered, paragraphs, section, table } from "../../text/markdown.ts";
import { capitalised, sentences } from "../../text/phrases.ts";
import { plainText } from "../../text/prose.ts";
import { startMarkdown } from "./preamble.ts";
import { witnessMarkdown } from "./review.ts";
import { comparisonMarkdown, editMarkdown, effectJson, recordedJson } from "./what-if.ts";

/** Only a search for the best play has a ceiling. */
export type Found = SearchProgress & { ceiling?: number };

export const fixesJson = (replay: Replay, { fixes, dials, note, ceiling }: Found) => ({
  recorded: recordedJson(replay),
  result: fixes.length > 0 ? fixJson(fixes[0]) : { scores: replay.result?.scores ?? null, edits: [] },
  fixes: fixes.map(fixJson),
  dials: dials?.map(dialJson),
  note: plainText(note),
  ceiling,
});

/** `fixed` is the replay with the best fix. */
export function fixesMarkdown(experiments: Experiments, replay: Replay, fixed: Replay, found: Found): string {
  const { fixes, dials = [], note, ceiling } = found;
  const fixLine = (fix: Fix) =>
    `${fix.edits.map((edit) => editMarkdown(experiments, replay, edit)).join("; ")}. ${gainMarkdown(fix)}`;
  const best = fixes.at(0);
  const [title, body] =
    best && ceiling !== undefined
      ? ["Best play", paragraphs(markdown(best.text), witnessMarkdown(best.edits))]
      : [best ? "Fixes, best first" : "No fix found", numbered(fixes.map(fixLine))];
  return paragraphs(
    `# ${title}`,
    startMarkdown(replay),
    body,
    markdown(note),
    section("What each dial does", dialsTable(replay, dials)),
    section("With the best fix", best ? comparisonMarkdown(replay, fixed) : ""),
  );
}

export const gainMarkdown = ({ text, effect }: Fix): string => markdown(sentences(text, effect?.text));

export const fixJson = ({ scores, edits, text, effect }: Fix) => ({
  scores,
  edits: edits.map(formatEdit),
  text: plainText(text),
  effect: effect && effectJson(effect),
});

const dialJson = (dial: Dial) => ({
  ...dial,
  tried: dial.tried.map(({ edit, gain }) => ({ edit: formatEdit(edit), gain })),
  text: plainText(dial.text),
});

const dialsTable = ({ episode, rules }: Replay, dials: Dial[]): string =>
  table(
    ["Seat", "Dial", "Verdict", `${capitalised(rules.scoreNoun)}s gained`],
    dials.map(({ seat, label, verdict, text }) => [
      episode.seats[seat].alias,
      label,
      verdict,
      plainText(text),
    ]),
  );
