import { round } from "es-toolkit";
import { gameNamed } from "../../engine/games/index.ts";
import type { BatchComparison, Regression } from "../../engine/report/paired.ts";
import { figureRows, methodText, verdictText } from "../../engine/report/paired-text.ts";
import { bullets, markdown, paragraphs, section, table } from "../../engine/text/markdown.ts";
import { signed } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { print, printJson } from "../io/print.ts";

/** Where two episodes first part, and the command that shows it. */
export interface Opening {
  firstDifference: number | null;
  open: string;
}

/** One line of JSON, or one part of a page of Markdown, for each variant. */
export async function printComparisons(
  comparisons: BatchComparison[],
  json: boolean | undefined,
  openingOf: (regression: Regression) => Promise<Opening>,
): Promise<void> {
  const parts: string[] = [];
  for (const comparison of comparisons) {
    const regressions = [];
    for (const regression of comparison.regressions)
      regressions.push({ ...regression, ...(await openingOf(regression)) });
    if (json) await printJson({ ...comparison, regressions });
    else parts.push(comparisonMarkdown(comparison, regressions));
  }
  if (!json) await print(paragraphs(...parts));
}

function comparisonMarkdown(comparison: BatchComparison, regressions: (Regression & Opening)[]): string {
  const lines = regressions.map(({ seed, before, after, firstDifference, open }) => {
    const parting = firstDifference === null ? "" : `, parting at tick ${firstDifference}`;
    return `Seed ${seed}: ${round(before, 1)} to ${round(after, 1)} (${signed(after - before, Number.isInteger(after - before) ? 0 : 1)})${parting}.\n  ${commandMarkdown(open)}`;
  });
  return paragraphs(
    `# ${markdown(`${gameNamed(comparison.game).title}, ${comparison.variant}`)}`,
    `**${verdictText(comparison)}**`,
    table(["", "Old", "New", "Difference"], figureRows(comparison)),
    methodText(comparison).map(markdown).join("\n"),
    section("Worst regressions", bullets(lines)),
  );
}

/** A command to paste into a shell. Its words come from files' names, which stay text. */
export const commandLine = (...words: string[]): string =>
  [
    "signalbox",
    ...words.map((word) => (/^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)),
  ].join(" ");

/** A fence longer than any run of backticks in the command keeps it whole. */
export function commandMarkdown(command: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(command.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence + terminalText(command) + fence;
}
