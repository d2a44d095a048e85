import { omit } from "es-toolkit";
import { formatEdit, type Edit } from "../../core/edit.ts";
import type { Replay } from "../../core/replay.ts";
import {
  dropsOf,
  withEveryList,
  type Factor,
  type LastChance,
  type Lesson,
  type Review,
  type RivalsReview,
  type TeamReview,
  type TurnOutlook,
} from "../../core/review.ts";
import { bullets, markdown, numbered, paragraphs, section, table } from "../../text/markdown.ts";
import { plainText } from "../../text/prose.ts";
import { preamble } from "./preamble.ts";

/** The edits as they are typed after `--edit`. */
export const witnessMarkdown = (edits: Edit[]): string =>
  edits.length > 0 ? `\`${edits.map(formatEdit).join(" ")}\`` : "";

export function lessonsMarkdown(lessons: Lesson[]): string {
  const lines = lessons.map(({ title, worth, text, edits, steps }) =>
    [
      `**${markdown(title)}: ${worth}.** ${markdown(text)} ${witnessMarkdown(edits)}`,
      ...steps.map((step) => `   - ${markdown(step.advice)}. ${markdown(step.text)}`),
    ].join("\n"),
  );
  return numbered(lines);
}

export const marginsMarkdown = ({ margins }: RivalsReview): string =>
  bullets(margins.map(({ text }) => markdown(text)));

export function reviewMarkdown(replay: Replay, review: Review): string {
  const { headline, lessons, notes } = review;
  return paragraphs(
    preamble(replay),
    headline.length > 0 ? `**${markdown(headline)}**` : "",
    section("Lessons", lessonsMarkdown(lessons)),
    review.kind === "team"
      ? teamMarkdown(review)
      : section("Where the lead came from", marginsMarkdown(review)),
    ...notes.map(markdown),
  );
}

function teamMarkdown({ misses, turns }: TeamReview): string {
  const causes = misses.map(({ text, edits }) => `${markdown(text)} ${witnessMarkdown(edits)}`.trimEnd());
  return paragraphs(section("Causes", bullets(causes)), section("Hindsight", turnsTable(turns)));
}

/** Turns with the same figures share a row. */
function turnsTable(turns: TurnOutlook[]): string {
  const drops = dropsOf(turns);
  const rows = [];
  let first = 0;
  for (const [index, { turn, best, ceiling, edits }] of turns.entries()) {
    const next = turns.at(index + 1);
    if (next?.best === best && next.ceiling === ceiling) continue;
    const span = first === index ? String(turn) : `${turns[first].turn}–${turn}`;
    const drop = drops.find((one) => one.turn === turn);
    rows.push([span, best, ceiling, edits.length, drop?.size ?? "", drop?.proved ?? ""]);
    first = index + 1;
  }
  return table(["From turn", "Best", "Ceiling", "Edits", "Drop", "Of which proved"], rows);
}

const factorJson = <Item extends Factor>(item: Item) => ({
  ...item,
  title: plainText(item.title),
  text: plainText(item.text),
});

const lessonJson = (lesson: Lesson) => ({
  ...factorJson(witnessJson(lesson)),
  steps: lesson.steps.map(({ advice, text }) => `${plainText(advice)}. ${plainText(text)}`),
});

const witnessJson = <Item extends { edits: Edit[] }>(item: Item) => ({
  ...item,
  edits: item.edits.map(formatEdit),
});

const chanceJson = (chance: LastChance) => ({ ...witnessJson(chance), edit: formatEdit(chance.edit) });

export function reviewJson(review: Review) {
  const { headline, lessons, turns, lastChances, blunders, misses, margins, factors, notes } =
    withEveryList(review);
  return {
    headline: plainText(headline),
    lessons: lessons.map(lessonJson),
    turns: turns.map(witnessJson),
    lastChances: lastChances.map(chanceJson),
    blunders: blunders.map(chanceJson),
    misses: misses.map((miss) => ({ ...witnessJson(miss), text: plainText(miss.text) })),
    margins: margins.map((margin) => ({
      ...omit(margin, ["parts", "featured"]),
      text: plainText(margin.text),
    })),
    factors: factors.map(factorJson),
    notes: notes.map(plainText),
  };
}
