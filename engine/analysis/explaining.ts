/** What both games' explainers are built with. */
import { compact } from "es-toolkit";
import { takeoverWords } from "../core/handovers.ts";
import type { DecisionSource, Episode } from "../core/episode.ts";
import { TALK_LEFT_OUT } from "../core/trust.ts";
import { listOf, prose, tickLink, type Phrase, type Prose } from "../text/prose.ts";
import type { Inspection, LogEntry, Section } from "../core/explainer.ts";

/** What an inspection says of one tick. */
export type Sheet = Omit<Inspection, "history">;

/** A history takes another play of the episode, which a tooltip or a comparison must not wait for. */
export const withHistory = (sheet: Sheet, tell: () => Inspection["history"]): Inspection => ({
  ...sheet,
  get history() {
    return tell();
  },
});

export const storyOf = (entries: Pick<LogEntry, "tick" | "describe">[]): Inspection["history"] =>
  entries.map((entry) => ({
    tick: entry.tick,
    text: entry.describe(),
    textAt: (now) => entry.describe(now),
  }));

/** Nothing, if there are no lines. */
export const section = (title: string, lines: Prose[]): Section[] =>
  lines.length > 0 ? [{ title, lines }] : [];

/** Values by their labels, in order. Those that are false do not apply. */
export type Facts = Record<string, Prose | Phrase | number | false>;

const listed = (facts: Facts): Section["facts"] =>
  Object.entries(facts).flatMap(([label, value]) =>
    value === false ? [] : { label, value: prose`${value}` },
  );

export const factSection = (title: string, facts: Facts): Section => ({ title, facts: listed(facts) });

/** For facts that take another play of the episode, and so wait to be read. */
export const lazySection = (title: string, tell: () => Facts): Section => ({
  title,
  get facts() {
    return listed(tell());
  },
});

/** What is no fact of the tick in view, since it counts later ticks too. */
export const overTheEpisode = (lines: Prose[]): Section[] =>
  section("Over the whole episode", lines).map((told) => ({ ...told, looksAhead: true }));

/** What qualifies a turn's source, besides failures and edits. `baseline` is any that a what-if handed the seat to. */
export const sourceNotes = (
  episode: Episode,
  seat: number,
  turn: number,
  source: DecisionSource | null,
  baseline: string | null,
): Prose[] =>
  compact([
    episode.withoutTalk && source && source !== "scripted" && TALK_LEFT_OUT,
    ...takeoverWords(episode, seat, turn),
    baseline && prose`This what-if hands the seat to the ${baseline} baseline.`,
  ]);

export const onlyAsFarAs = (tick: number): Prose =>
  prose`That is only as far as ${tickLink(tick)}, the last good check.`;

export const listOrNone = (items: (Phrase | Prose)[]): Prose => (items.length > 0 ? listOf(items) : ["none"]);

/** Adds a point to a time–space trace, in place of the last one if the line runs straight on. */
export function addCorner(points: number[], tick: number, position: number): void {
  const end = points.length;
  if (points[end - 2] === tick) return;
  const isStraight =
    end >= 4 &&
    (points[end - 1] - points[end - 3]) * (tick - points[end - 2]) ===
      (position - points[end - 1]) * (points[end - 2] - points[end - 4]);
  if (isStraight) points.length -= 2;
  points.push(tick, position);
}
