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
  entries.map((entry) => ({ tick: entry.tick, text: entry.describe() }));

/** Nothing, if there are no lines. */
export const section = (title: string, lines: Prose[]): Section[] =>
  lines.length > 0 ? [{ title, lines }] : [];
