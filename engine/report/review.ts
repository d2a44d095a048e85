import { formatEdit, type Edit } from "../core/edit.ts";
import type { Replay } from "../core/replay.ts";
import type { Lesson, Review, TurnOutlook } from "../core/review.ts";
import { bullets, markdown, paragraphs, section, table } from "../text/markdown.ts";
import { counted, plainText, signed } from "../text/prose.ts";
import { preamble } from "./preamble.ts";

/** The edits as they are typed after `--edit`. */
export const witnessMarkdown = (edits: Edit[]): string =>
  edits.length > 0 ? `\`${edits.map(formatEdit).join(" ")}\`` : "";

export function lessonsMarkdown({ rules }: Replay, lessons: Lesson[]): string {
  const line = ({ title, text, gain, edits }: Lesson, index: number) => {
    const worth = counted(Math.round(10 * gain) / 10, rules.scoreNoun);
    return `${index + 1}. **${markdown(title)}: ${worth}.** ${markdown(text)} ${witnessMarkdown(edits)}`.trimEnd();
  };
  return lessons.map(line).join("\n");
}

export function reviewMarkdown(replay: Replay, review: Review): string {
  const { headline, lessons, turns, lastChances, misses, margins, notes } = review;
  const { seats } = replay.episode;
  const chances = lastChances.map(({ turn, seat, gain, edits }) => {
    return `Turn ${turn}, ${markdown(seats[seat].alias)}: ${signed(gain)} ${witnessMarkdown(edits)}`;
  });
  const missLines = misses.map(({ text, edits }) => `${markdown(text)} ${witnessMarkdown(edits)}`.trimEnd());
  return paragraphs(
    preamble(replay),
    headline.length > 0 ? `**${markdown(headline)}**` : "",
    section("Where the lead came from", bullets(margins.map(({ text }) => markdown(text)))),
    section("What mattered, dearest first", lessonsMarkdown(replay, lessons)),
    section("Last chances", bullets(chances)),
    section("Still reachable", turnsTable(turns)),
    section(`Each ${replay.rules.unitNoun} that did not score`, bullets(missLines)),
    ...notes.map(markdown),
  );
}

/** Turns with the same figures share a row. A drop is proved where the next turn's ceiling is below the best. */
function turnsTable(turns: TurnOutlook[]): string {
  const rows = [];
  let first = 0;
  for (const [index, { turn, best, ceiling, edits }] of turns.entries()) {
    const next = turns.at(index + 1);
    if (next?.best === best && next.ceiling === ceiling) continue;
    const span = first === index ? String(turn) : `${turns[first].turn}–${turn}`;
    const drop = next && next.best < best ? best - next.best : 0;
    const verdict = next && drop ? `${signed(-drop)}, ${best > next.ceiling ? "proved" : "best found"}` : "";
    rows.push([span, best, ceiling, edits.length, verdict]);
    first = index + 1;
  }
  return table(["From turn", "Best", "Ceiling", "Edits", "Drop"], rows);
}

const lessonJson = (lesson: Lesson) => ({
  ...witnessJson(lesson),
  title: plainText(lesson.title),
  text: plainText(lesson.text),
});

const witnessJson = <Item extends { edits: Edit[] }>(item: Item) => ({
  ...item,
  edits: item.edits.map(formatEdit),
});

export const reviewJson = ({ headline, lessons, turns, lastChances, misses, margins, notes }: Review) => ({
  headline: plainText(headline),
  lessons: lessons.map(lessonJson),
  turns: turns.map(witnessJson),
  lastChances: lastChances.map((chance) => ({ ...witnessJson(chance), edit: formatEdit(chance.edit) })),
  misses: misses.map((miss) => ({ ...witnessJson(miss), text: plainText(miss.text) })),
  margins: margins.map((margin) => ({ ...margin, text: plainText(margin.text) })),
  notes: notes.map(plainText),
});
