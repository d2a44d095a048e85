import { plainText, type Prose } from "./prose.ts";
import { terminalText } from "./terminal.ts";

/** Markup anywhere in a line. An underscore inside a word is none, so `main_a` stays readable. */
const INLINE = /[\\`*[\]~|$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w+;)|:(?=\/\/)|(?<=www)\./gi;
/** What would start a heading, a quotation, a list or a rule. */
const LINE_START = /^[#>]|^[+-](?!\w)|(?<=^\d{1,9})[.)](?= |$)/;

/** One line of Markdown that renders as exactly the given text, and is safe to print. */
export function markdown(text: Prose | string): string {
  const line = typeof text === "string" ? text : plainText(text);
  const escaped = line.trim().replace(INLINE, "\\$&").replace(LINE_START, "\\$&").replaceAll("<", "&lt;");
  return terminalText(escaped);
}

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");

export const numbered = (lines: string[]): string =>
  lines.map((line, index) => `${index + 1}. ${line}`).join("\n");

/** Lines as they are, in a fence that none of them can close. */
export function codeBlock(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [`${fence}text`, ...text.trimEnd().split(/\r?\n/).map(terminalText), fence].join("\n");
}

/** A heading and its body, or nothing if there is no body. */
export const section = (title: string, body: string): string => body && `## ${title}\n\n${body}`;

export const paragraphs = (...blocks: string[]): string => blocks.filter(Boolean).join("\n\n");

/** Nothing if there are no rows. */
export function table(header: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell : markdown(cell))).join(" | ")} |`;
  return [line(header), `|${" --- |".repeat(header.length)}`, ...rows.map(line)].join("\n");
}
