import type { LogEntry } from "../core/explainer.ts";
import { plainText, seatRef, type Ref } from "../text/prose.ts";

/** An entry must meet every part that is given. */
interface LogFilter {
  kind?: string | null;
  seat?: number | null;
  about?: Ref | null;
  words?: string;
}

export function matchingEntries(
  log: LogEntry[],
  { kind, seat = null, about, words = "" }: LogFilter,
): LogEntry[] {
  const wanted = words.trim().toLowerCase();
  return log.filter(
    (entry) =>
      (!kind || entry.kind === kind) &&
      (seat === null || concerns(entry, seatRef(seat))) &&
      (!about || concerns(entry, about)) &&
      (wanted === "" || searchText(entry).includes(wanted)),
  );
}

const concerns = ({ refs, seat }: LogEntry, ref: Ref): boolean =>
  refs.includes(ref) || (seat !== null && seatRef(seat) === ref);

/** Wording a whole log is dear, and a search does it at every keystroke. */
const searchTexts = new WeakMap<LogEntry, string>();

function searchText(entry: LogEntry): string {
  const text = searchTexts.get(entry) ?? plainText(entry.describe()).toLowerCase();
  searchTexts.set(entry, text);
  return text;
}
