/** Its words, with case, punctuation and leading zeros aside, so that "t1" is T01 and "6 5" is (6,5). */
export const searchable = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? [])
    .map((word) => word.replace(/^0+(?=\d)/, ""))
    .join(" ");

/** "station H" and "turn 4" are one term each, since a lone letter or number is in many a sentence. */
const TERM = /[a-z]{2,}\s+(?:[a-z]|\d+)(?!\S)|\S+/gi;

/**
 * A test of `searchable` text that asks for every term, in any order. A name or a number must be there whole, so
 * T1 is not T12. A word may be part of a longer one, or have another ending. Null if the query asks for nothing.
 */
export function searchFor(query: string): ((text: string) => boolean) | null {
  const terms = (query.match(TERM) ?? []).map(searchable).filter(Boolean);
  const parts = terms.map(partOf);
  return parts.length > 0 ? (text) => parts.every((part) => ` ${text} `.includes(part)) : null;
}

function partOf(term: string): string {
  if (/\d|(^| )[a-z]$/.test(term)) return ` ${term} `;
  if (/^[a-z]{2}$/.test(term)) return ` ${term}`;
  return term.replace(/(?<=\S{3})(ies|ing|ed|es|s)$/, "");
}
