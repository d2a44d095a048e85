import { groupBy, maxBy, meanBy, sum } from "es-toolkit";
import { formatEdit } from "../core/edit.ts";
import type { Replay } from "../core/replay.ts";
import type { Lesson } from "../core/review.ts";
import { runToEnd } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import type { PolicyLabels } from "../input/folder.ts";
import { plainText, type Ref } from "../text/prose.ts";
import { checkPlayer, seatsOf } from "./one-player.ts";
import { isWholeEvidence, lightRowOf, type CheckedRow, type ResultRow } from "./row.ts";
import { fallbackShareOf } from "./sample.ts";

/** One lesson of one episode, with the edits that show it. */
export interface Example extends Pick<Lesson, "kind" | "label" | "seat" | "place" | "gain" | "tick" | "ref"> {
  file: string;
  map: string;
  text: string;
  edits: string[];
}

/** What one episode has to teach a player. Small, plain data. */
export interface EpisodeLessons {
  row: CheckedRow;
  /** Null if the player is not in the episode, or it does not count. */
  lessons: Example[] | null;
}

export interface Recurrence {
  count: number;
  episodes: number;
  /** The best witness of each episode, summed: within an episode, gains overlap and do not add up. */
  gain: number;
  /** Over all the episodes reviewed, with this lesson or without. */
  gainPerEpisode: number;
  /** What `gain` sums, dearest first. */
  gains: number[];
  /** The best of different episodes, dearest first. */
  examples: Example[];
}

export interface Habit extends Recurrence {
  kind: string;
  label: string;
  /** Dearest first. */
  places: (Recurrence & { map: string; ref: Ref; label: string })[];
}

/** What a player keeps getting wrong in one variant of one game. */
export interface PlayerReview {
  game: string;
  variant: string;
  player: string;
  /** What gains count: "trains on time" or "parcels". */
  unit: string;
  episodes: number;
  /** The share of the player's turns that the game's fallback played. */
  fallbackShare: number;
  /** Dearest first. */
  habits: Habit[];
}

const MOST_EXAMPLES = 3;

/** Reviews the player's seats in one episode of a batch, in a few tenths of a second a seat. */
export async function lessonsFor(
  file: string,
  replay: Replay,
  player: string,
  labels?: PolicyLabels,
): Promise<EpisodeLessons> {
  const row = lightRowOf(file, replay, labels);
  const seats = seatsOf(row, player);
  if (seats.length === 0 || !isWholeEvidence(row)) return { row, lessons: null };
  const experiments = await gameNamed(replay.game).experiments();
  const own = seats.flatMap((seat) =>
    runToEnd(experiments.review(replay, { seat, quick: true })).lessons.filter(
      (lesson) => lesson.seat === seat && lesson.gain > 0,
    ),
  );
  const lessons = own.map(({ kind, label, seat, place, gain, tick, ref, text, edits }) => ({
    ...{ file, map: row.map, kind, label, seat, place, gain, tick, ref },
    text: plainText(text),
    edits: edits.map(formatEdit),
  }));
  return { row, lessons };
}

/** One review for each variant, the largest first. Throws `InputError` if no episode has the player. */
export function reviewPlayer(episodes: EpisodeLessons[], player: string): PlayerReview[] {
  checkPlayer(
    episodes.map(({ row }) => row),
    player,
  );
  const reviewed = episodes.filter(
    (one): one is { row: ResultRow; lessons: Example[] } => one.lessons !== null,
  );
  return Object.values(groupBy(reviewed, ({ row }) => `${row.game} ${row.variant}`))
    .map((alike) => {
      const { game, variant, terms } = alike[0].row;
      const habits = habitsOf(
        alike.flatMap(({ lessons }) => lessons),
        alike.length,
      );
      const fallbackShare = meanBy(alike, ({ row }) => fallbackShareOf({ row, seats: seatsOf(row, player) }));
      return { game, variant, player, unit: terms.unit, episodes: alike.length, fallbackShare, habits };
    })
    .sort((a, b) => b.episodes - a.episodes);
}

function habitsOf(lessons: Example[], reviewed: number): Habit[] {
  const ranked = <T>(
    examples: Example[],
    keyOf: (example: Example) => string,
    describe: (alike: Example[]) => T,
  ) =>
    Object.values(groupBy(examples, keyOf))
      .map((alike) => ({ ...describe(alike), ...recurrenceOf(alike, reviewed) }))
      .sort((a, b) => b.gain - a.gain || b.count - a.count);
  const placesOf = (alike: Example[]) =>
    ranked(
      alike.filter(({ place }) => place),
      ({ map, place }) => `${map} ${place?.ref}`,
      ([{ map, place }]) => ({ map, ...place! }),
    );
  return ranked(
    lessons,
    ({ kind }) => kind,
    (alike) => ({ kind: alike[0].kind, label: alike[0].label, places: placesOf(alike) }),
  );
}

function recurrenceOf(alike: Example[], reviewed: number): Recurrence {
  const byEpisode = Object.values(groupBy(alike, ({ file }) => file));
  const best = byEpisode.map((examples) => maxBy(examples, ({ gain }) => gain)!);
  const gains = best.sort((a, b) => b.gain - a.gain).map(({ gain }) => gain);
  const gain = sum(gains);
  const examples = best.slice(0, MOST_EXAMPLES);
  return {
    count: alike.length,
    episodes: best.length,
    gain,
    gainPerEpisode: gain / reviewed,
    gains,
    examples,
  };
}
