import { stringify } from "csv-stringify/sync";
import { sumBy } from "es-toolkit";
import stringWidth from "string-width";
import { terminalText } from "../../engine/text/terminal.ts";

export type Cell = string | number | boolean | null;

/** Each column's heading, and how to get its cell from a row. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export const cellsOf = <Row>(columns: Columns<Row>, row: Row): Cell[] =>
  Object.values(columns).map((cellOf) => cellOf(row));

const textOf = (cell: Cell) => terminalText(String(cell ?? ""));

const GAP = "  ";
/** Texts are clipped to this before a spare column goes, and further only when none is left. */
const ROOMY_TEXT = 32;
const NARROWEST_TEXT = 12;

/** A file or a pipe has no width of its own. */
const terminalWidth = (): number => process.stdout.columns || Number(process.env.COLUMNS) || 100;

/** Cuts out the middle, since names often differ only at their ends. */
function clipped(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const letters = [...text];
  const keeping = (count: number) =>
    `${letters.slice(0, Math.ceil(count / 2)).join("")}…${letters.slice(letters.length - Math.floor(count / 2)).join("")}`;
  let count = Math.min(width - 1, letters.length);
  while (count > 0 && stringWidth(keeping(count)) > width) count--;
  return keeping(count);
}

/** Breaks a sentence into lines that fit the terminal. */
export const wrapped = (text: string): string =>
  terminalText(text)
    .replace(new RegExp(`(.{1,${terminalWidth()}})(?: +|$)|(.{${terminalWidth()}})`, "gu"), "$1$2\n")
    .trimEnd();

/**
 * A table that fits the terminal, with numbers set to the right. The columns named in `spare` make room, in
 * that order, and then the widest texts are clipped. A column with nothing in it is left out.
 */
export function tableLines<Row>(shown: Columns<Row>, rows: Row[], spare: string[] = []): string[] {
  let columns = Object.entries(shown).flatMap(([title, cellOf]) => {
    const cells = rows.map((row) => textOf(cellOf(row)));
    if (cells.every((cell) => cell === "")) return [];
    const numeric = cells.every((cell) => /^[\d.%]*( of \d+)?$/.test(cell));
    const width = cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), title.length);
    return { title, lines: [title, ...cells], numeric, width };
  });
  const excess = (widestText: number) =>
    sumBy(columns, ({ width, numeric }) => (numeric ? width : Math.min(width, widestText)) + GAP.length) -
    GAP.length -
    terminalWidth();

  for (const title of spare)
    if (excess(ROOMY_TEXT) > 0) columns = columns.filter((column) => column.title !== title);
  while (columns.length > 1 && excess(NARROWEST_TEXT) > 0) columns.pop();
  let widestText = terminalWidth();
  while (excess(widestText) > 0 && widestText > 1) widestText--;
  for (const column of columns) if (!column.numeric) column.width = Math.min(column.width, widestText);

  return (columns[0]?.lines ?? []).map((_, line) => {
    const cells = columns.map(({ lines, width, numeric }) => {
      const text = clipped(lines[line], width);
      const padding = " ".repeat(width - stringWidth(text));
      return numeric ? padding + text : text + padding;
    });
    return cells.join(GAP).trimEnd();
  });
}

/** One line of CSV, in which no text can become a spreadsheet's formula. */
export const csvLine = (cells: Cell[]): string =>
  stringify([cells], {
    eof: false,
    escape_formulas: true,
    // Some spreadsheets split on semicolons, after which a formula could start.
    quoted_match: ";",
    cast: { boolean: String, string: (text) => terminalText(text).trim() },
  });
