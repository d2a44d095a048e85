import { round } from "es-toolkit";
import { boundsText } from "../../engine/analysis/interval.ts";
import { AS_RECORDED } from "../../engine/core/edit.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { gameNamed } from "../../engine/games/index.ts";
import {
  reviewPlayer,
  type TriedEpisode,
  type Example,
  type PlayerReview,
} from "../../engine/report/tactics/player-review.ts";
import {
  choiceText,
  habitText,
  hasAdvice,
  lostTurnsText,
  MINOR_TACTICS,
  noBestText,
  OBEDIENCE,
} from "../../engine/report/tactics/text.ts";
import { plays } from "../../engine/report/rows/one-player.ts";
import { bullets, markdown, paragraphs, section } from "../../engine/text/markdown.ts";
import { counted, signed } from "../../engine/text/prose.ts";
import { note, print, printJson } from "../io/print.ts";
import { commandLine, commandMarkdown } from "../../engine/text/command-line.ts";
import { episodesIn } from "./files.ts";
import { noteUnreadable, runBatch } from "./run.ts";

/** The tactics that would help one player, over a folder. */
export async function reviewAll(input: string, player: string, json: boolean | undefined): Promise<void> {
  const items = await episodesIn([input]);
  const episodes: TriedEpisode[] = [];
  const soFar = () => {
    const first = episodes.some(({ tried }) => tried) && reviewPlayer(episodes, player)[0].tactics.at(0);
    return first ? `. Best so far: ${first.id}, ${signed(first.gain.mean, 1)}` : "";
  };
  const batch = runBatch({
    items,
    verb: "Reviewed",
    soFar,
    slow: true,
    work: (thread, file) => thread.run("tactics", [file, player]),
  });
  for await (const episode of batch) episodes.push(episode);
  noteUnreadable(episodes.map(({ row }) => row));
  const reviews = reviewPlayer(episodes, player);

  const uncounted = episodes.filter(({ row, tried }) => plays(row, player) && !tried).length;
  const leftOut = `Left out ${counted(uncounted, "episode")} of this player: not verified, a what-if, or cut short.`;
  if (reviews.length === 0) throw badSetting(`${leftOut} There are no others.`);
  if (uncounted > 0) note(leftOut);

  if (!json) {
    const parts = await Promise.all(reviews.map((review) => reviewMarkdown(review, input)));
    return print(paragraphs(...parts, reviews.some(hasAdvice) ? OBEDIENCE : ""));
  }
  for (const review of reviews) {
    const habits = review.habits.map((habit) => ({
      ...habit,
      examples: habit.examples.map(withOpening),
    }));
    await printJson({ ...review, habits, minorExamples: review.minorExamples.map(withOpening) });
  }
}

const opening = ({ file, tick, ref, edits }: Example): string =>
  commandLine("view", file, "--tick", String(tick), ...(ref ? ["--unit", ref] : []), "--edit", ...edits);

const withOpening = (example: Example) => ({ ...example, open: opening(example) });

const exampleMarkdown = (example: Example): string =>
  `See it gain ${round(example.gain, 1)}: ${commandMarkdown(opening(example))}`;

async function reviewMarkdown(review: PlayerReview, input: string): Promise<string> {
  const { game, variant, player, episodes, best, glossary } = review;
  const title = `${player} in ${counted(episodes, "episode")} of ${gameNamed(game).title}, ${variant}`;
  const unexplained = glossary.filter((meaning) => !best?.prompt.includes(meaning));
  const minor = review.minorExamples.map((example) => `**${example.title}.** ${exampleMarkdown(example)}`);
  return paragraphs(
    `# ${markdown(title)}`,
    lostTurnsText(review),
    best ? await bestMarkdown(review, best, input) : noBestText(review),
    section("Each tactic alone", paragraphs(...tacticsMarkdown(review), unexplained.map(markdown).join(" "))),
    minor.length > 0 ? paragraphs(MINOR_TACTICS, bullets(minor)) : "",
  );
}

async function bestMarkdown(review: PlayerReview, best: NonNullable<PlayerReview["best"]>, input: string) {
  const { firstTurn } = await gameNamed(review.game).rules();
  const policy = `${firstTurn}-:me=${[AS_RECORDED, ...best.tactics].join("+")}`;
  const check = commandLine("whatif", input, "--player", review.player, "--redecide", "--policy", policy);
  return section(
    `Add this to your prompt: ${signed(best.gain.mean, 1)} ${review.unit} an episode`,
    paragraphs(
      ["```text", best.prompt, "```"].join("\n"),
      `${choiceText(review, best)} To play it over all of them:\n${commandMarkdown(check)}`,
    ),
  );
}

const tacticsMarkdown = ({ tactics, habits }: PlayerReview): string[] =>
  tactics.map(({ id, title, text, gain }, index) => {
    const habit = habits[index];
    const example = habit.examples.slice(0, 1).map(exampleMarkdown);
    const heading = `${index + 1}. **${title}: ${signed(gain.mean, 1)}** (${boundsText(gain)}), as \`+${id}\``;
    return [heading, `"${text}"`, habitText(habit), ...example].join("\n   ");
  });
