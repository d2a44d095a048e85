import type { Prose } from "../text/prose.ts";
import type { Dossier, LogEntry, Section } from "./explainer.ts";

/** What a dossier says of one tick. */
export type Sheet = Omit<Dossier, "history">;

/** A history takes another play of the episode, which a tooltip or a comparison must not wait for. */
export const withHistory = (sheet: Sheet, tell: () => Dossier["history"]): Dossier => ({
  ...sheet,
  get history() {
    return tell();
  },
});

export const storyOf = (entries: LogEntry[]): Dossier["history"] =>
  entries.map((entry) => ({ tick: entry.tick, text: entry.describe() }));

/** Nothing, if there are no lines. */
export const section = (title: string, lines: Prose[]): Section[] =>
  lines.length > 0 ? [{ title, lines }] : [];
