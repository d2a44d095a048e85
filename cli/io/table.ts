import { stringify } from "csv-stringify/sync";
import stringWidth from "string-width";
import { terminalText } from "../../engine/text/terminal.ts";

export type Cell = string | number | boolean | null;

/** Each column's heading, and how to get its cell from a row. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export const cellsOf = <Row>(columns: Columns<Row>, row: Row): Cell[] =>
  Object.values(columns).map((cellOf) => cellOf(row));

const textOf = (cell: Cell) => terminalText(String(cell ?? ""));

/** Lines for a terminal, with columns of numbers set to the right. */
export function alignedLines(header: string[], rows: Cell[][]): string[] {
  const lines = [header, ...rows];
  const columns = header.map((_, column) => ({
    width: lines.reduce((most, cells) => Math.max(most, stringWidth(textOf(cells[column]))), 0),
    numeric: rows.every((cells) => /^[\d.%]*$/.test(textOf(cells[column]))),
  }));
  const aligned = (cell: Cell, column: number) => {
    const text = textOf(cell);
    const padding = " ".repeat(columns[column].width - stringWidth(text));
    return columns[column].numeric ? padding + text : text + padding;
  };
  return lines.map((cells) => cells.map(aligned).join("  ").trimEnd());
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
