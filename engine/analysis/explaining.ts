/** What both games' explainers are built with. */
import type { Prose } from "../text/prose.ts";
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

export const storyOf = (entries: LogEntry[]): Inspection["history"] =>
  entries.map((entry) => ({
    tick: entry.tick,
    text: entry.describe(),
    textAt: (now) => entry.describe(now),
  }));

/** Nothing, if there are no lines. */
export const section = (title: string, lines: Prose[]): Section[] =>
  lines.length > 0 ? [{ title, lines }] : [];

/** For facts that take another play of the episode, and so wait to be read. */
export const lazySection = (title: string, tell: () => Section["facts"]): Section => ({
  title,
  get facts() {
    return tell();
  },
});

/** What is no fact of the tick in view, since it counts later ticks too. */
export const overTheEpisode = (lines: Prose[]): Section[] =>
  section("Over the whole episode", lines).map((told) => ({ ...told, looksAhead: true }));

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
