/** Finds and parses the JSON in a model's text, as leniently as both games do. */
import { getNodeValue, parseTree, type ParseError } from "jsonc-parser";
import type { JsonObject } from "./text.ts";

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Each stretch from a `{` to its matching `}`. A quote opens a string wherever it stands, even in prose. */
export function* bracedSpans(text: string): Generator<string, undefined> {
  let [depth, start, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "{" && depth++ === 0) start = at;
    else if (character === "}" && depth > 0 && --depth === 0) yield text.slice(start, at + 1);
  }
}

/** From the first `{` to the last `}`. */
export const widestSpan = (text: string): string => text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);

/** Allows comments, a trailing comma and raw line breaks in strings. Null if it is no JSON object even so. */
export function parseObject(text: string): JsonObject | null {
  const escaped = text.replace(STRING_OR_COMMENT, (token) =>
    token.startsWith('"') ? token.replace(/\p{Cc}/gu, (raw) => JSON.stringify(raw).slice(1, -1)) : token,
  );
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(escaped, errors, { allowTrailingComma: true });
    return tree?.type === "object" && errors.length === 0 ? (getNodeValue(tree) as JsonObject) : null;
  } catch {
    // Nested deeper than the stack allows.
    return null;
  }
}
