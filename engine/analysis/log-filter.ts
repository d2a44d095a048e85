import { memoize } from "es-toolkit";
import type { LogEntry } from "../core/explainer.ts";
import { searchFor, searchable } from "../text/search.ts";
import { plainText, seatRef, type Ref } from "../text/prose.ts";

/** An entry must meet every part that is given. */
interface LogFilter {
  kind?: string | null;
  seat?: number | null;
  about?: Ref | null;
  words?: string;
  /** What each kind is called, so that `words` can name one. */
  kindLabels?: Record<string, string>;
}

export function matchingEntries(
  log: LogEntry[],
  { kind, seat = null, about, words = "", kindLabels = {} }: LogFilter,
): LogEntry[] {
  const fits = searchFor(words);
  return log.filter(
    (entry) =>
      (!kind || entry.kind === kind) &&
      (seat === null || concerns(entry, seatRef(seat))) &&
      (!about || concerns(entry, about)) &&
      (!fits || fits(searchText(entry, kindLabels))),
  );
}

const concerns = ({ refs, seat }: LogEntry, ref: Ref): boolean =>
  refs.includes(ref) || (seat !== null && seatRef(seat) === ref);

/** Wording a whole log is dear, and a search does it at every keystroke. */
const searchTexts = new WeakMap<LogEntry, string>();

function searchText(entry: LogEntry, kindLabels: Record<string, string>): string {
  const text = searchTexts.get(entry) ?? searchable(plainText(entry.describe()));
  searchTexts.set(entry, text);
  return `${text} | ${searchableKind(`${entry.kind} ${kindLabels[entry.kind] ?? ""}`)}`;
}

const searchableKind = memoize(searchable);
