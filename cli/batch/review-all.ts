import { badSetting } from "../../engine/core/errors.ts";
import { gameNamed } from "../../engine/games/index.ts";
import {
  reviewPlayer,
  type EpisodeLessons,
  type Example,
  type Habit,
  type PlayerReview,
} from "../../engine/report/habits.ts";
import { HABITS_CAVEAT, lostTurnsText, NO_HABITS, recurrenceText } from "../../engine/report/habits-text.ts";
import { plays } from "../../engine/report/one-player.ts";
import { bullets, markdown, paragraphs, section } from "../../engine/text/markdown.ts";
import { capitalised } from "../../engine/text/phrases.ts";
import { counted } from "../../engine/text/prose.ts";
import { note, print, printJson } from "../io/print.ts";
import { commandLine, commandMarkdown } from "../../engine/text/command-line.ts";
import { episodesIn } from "./files.ts";
import { noteUnreadable, runBatch } from "./run.ts";

const HABITS_SHOWN = 6;
const PLACES_SHOWN = 3;
const EXAMPLES_SHOWN = 2;

/** What one player keeps getting wrong, over a folder. */
export async function reviewAll(input: string, player: string, json: boolean | undefined): Promise<void> {
  const items = await episodesIn([input]);
  const episodes: EpisodeLessons[] = [];
  const soFar = () => {
    const habit = episodes.some(({ lessons }) => lessons) && reviewPlayer(episodes, player)[0].habits.at(0);
    return habit ? `. Dearest so far: ${habit.label}` : "";
  };
  const batch = runBatch({
    items,
    verb: "Reviewed",
    soFar,
    slow: true,
    work: (thread, file) => thread.run("lessons", [file, player]),
  });
  for await (const lessons of batch) episodes.push(lessons);
  noteUnreadable(episodes.map(({ row }) => row));
  const reviews = reviewPlayer(episodes, player);

  const uncounted = episodes.filter(({ row, lessons }) => plays(row, player) && !lessons).length;
  const leftOut = `Left out ${counted(uncounted, "episode")} of this player: not verified, a what-if, or cut short.`;
  if (reviews.length === 0) throw badSetting(`${leftOut} There are no others.`);
  if (uncounted > 0) note(leftOut);

  if (!json) return print(paragraphs(...reviews.map(reviewMarkdown), HABITS_CAVEAT));
  for (const review of reviews) {
    const habits = review.habits.map((habit) => ({
      ...habit,
      examples: habit.examples.map((one) => ({ ...one, open: opening(one) })),
    }));
    await printJson({ ...review, habits });
  }
}

const opening = ({ file, tick, ref, edits }: Example): string =>
  commandLine("view", file, "--tick", String(tick), ...(ref ? ["--unit", ref] : []), "--edit", ...edits);

function reviewMarkdown(review: PlayerReview): string {
  const { game, variant, player, episodes, habits } = review;
  const title = `${player} in ${counted(episodes, "episode")} of ${gameNamed(game).title}, ${variant}`;
  const others = habits
    .slice(HABITS_SHOWN)
    .map((habit) => markdown(`${habit.label}: ${recurrenceText(habit, review)}.`));
  return paragraphs(
    `# ${markdown(title)}`,
    lostTurnsText(review),
    habits.length === 0 ? NO_HABITS : "",
    ...habits
      .slice(0, HABITS_SHOWN)
      .map((habit, index) => section(`${index + 1}. ${markdown(habit.label)}`, habitMarkdown(habit, review))),
    section("Others", bullets(others)),
  );
}

function habitMarkdown(habit: Habit, review: PlayerReview): string {
  const places = habit.places.filter(({ episodes }) => episodes > 1).slice(0, PLACES_SHOWN);
  const examples = habit.examples.slice(0, EXAMPLES_SHOWN);
  return paragraphs(
    `**${recurrenceText(habit, review)}.**`,
    bullets(
      places.map((place) =>
        markdown(`${capitalised(place.label)} on ${place.map}: ${recurrenceText(place, review)}.`),
      ),
    ),
    "For example:",
    bullets(examples.map((example) => `${markdown(example.text)}\n  ${commandMarkdown(opening(example))}`)),
  );
}
