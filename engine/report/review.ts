import { formatEdit, type Edit } from "../core/edit.ts";
import type { Replay } from "../core/replay.ts";
import type { Factor, LastChance, Lesson, Review, TurnOutlook } from "../core/review.ts";
import { bullets, markdown, paragraphs, section, table } from "../text/markdown.ts";
import { counted, plainText, signed } from "../text/prose.ts";
import { preamble } from "./preamble.ts";

/** The edits as they are typed after `--edit`. */
export const witnessMarkdown = (edits: Edit[]): string =>
  edits.length > 0 ? `\`${edits.map(formatEdit).join(" ")}\`` : "";

export function lessonsMarkdown({ rules }: Replay, lessons: (Lesson | Factor)[]): string {
  const line = ({ title, text, gain, edits = [] }: Factor & { edits?: Edit[] }, index: number) => {
    const worth = counted(Math.round(10 * gain) / 10, rules.scoreNoun);
    return `${index + 1}. **${markdown(title)}: ${worth}.** ${markdown(text)} ${witnessMarkdown(edits)}`.trimEnd();
  };
  return lessons.map(line).join("\n");
}

export function reviewMarkdown(replay: Replay, review: Review): string {
  const { headline, lessons, turns, lastChances, blunders, misses, margins, notes } = review;
  const { seats } = replay.episode;
  const chanceLine = ({ turn, seat, gain, edits }: LastChance) =>
    `Turn ${turn}, ${markdown(seats[seat].alias)}: ${signed(gain)} ${witnessMarkdown(edits)}`;
  const missLines = misses.map(({ text, edits }) => `${markdown(text)} ${witnessMarkdown(edits)}`.trimEnd());
  return paragraphs(
    preamble(replay),
    headline.length > 0 ? `**${markdown(headline)}**` : "",
    section("Where the lead came from", bullets(margins.map(({ text }) => markdown(text)))),
    section("What mattered, dearest first", lessonsMarkdown(replay, lessons)),
    section("Blunders: no single order from then on beats undoing these", bullets(blunders.map(chanceLine))),
    section("Last chances: no later order gains as much", bullets(lastChances.map(chanceLine))),
    section("Still reachable", turnsTable(turns)),
    section(`Each ${replay.rules.unitNoun} that missed its time`, bullets(missLines)),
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

const factorJson = <Item extends Factor>(item: Item) => ({
  ...item,
  title: plainText(item.title),
  text: plainText(item.text),
});

const lessonJson = (lesson: Lesson) => factorJson(witnessJson(lesson));

const witnessJson = <Item extends { edits: Edit[] }>(item: Item) => ({
  ...item,
  edits: item.edits.map(formatEdit),
});

const chanceJson = (chance: LastChance) => ({ ...witnessJson(chance), edit: formatEdit(chance.edit) });

export const reviewJson = ({
  headline,
  lessons,
  turns,
  lastChances,
  blunders,
  misses,
  margins,
  factors,
  notes,
}: Review) => ({
  headline: plainText(headline),
  lessons: lessons.map(lessonJson),
  turns: turns.map(witnessJson),
  lastChances: lastChances.map(chanceJson),
  blunders: blunders.map(chanceJson),
  misses: misses.map((miss) => ({ ...witnessJson(miss), text: plainText(miss.text) })),
  margins: margins.map((margin) => ({ ...margin, text: plainText(margin.text) })),
  factors: factors.map(factorJson),
  notes: notes.map(plainText),
});
