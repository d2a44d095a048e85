import { gameNamed } from "../../engine/games/index.ts";
import type { BatchComparison, Regression } from "../../engine/report/paired-figures.ts";
import {
  fallbackText,
  fallOf,
  figureRows,
  methodText,
  verdictText,
} from "../../engine/report/paired-text.ts";
import { bullets, markdown, paragraphs, section, table } from "../../engine/text/markdown.ts";
import { print, printJson } from "../io/print.ts";
import { commandMarkdown } from "./command-line.ts";

/** Where two episodes first part, and the command that shows it. */
export interface Parting {
  firstDifference: number | null;
  open: string;
}

/** One line of JSON, or one part of a page of Markdown, for each variant. */
export async function printComparisons(
  comparisons: BatchComparison[],
  json: boolean | undefined,
  partingOf: (regression: Regression) => Promise<Parting>,
  caveat = "",
): Promise<void> {
  const parts: string[] = [];
  for (const comparison of comparisons) {
    const regressions = [];
    for (const regression of comparison.regressions)
      regressions.push({ ...regression, ...(await partingOf(regression)) });
    if (json) await printJson({ ...comparison, regressions });
    else parts.push(comparisonMarkdown(comparison, regressions));
  }
  if (!json) await print(paragraphs(...parts, caveat));
}

function comparisonMarkdown(comparison: BatchComparison, regressions: (Regression & Parting)[]): string {
  const lines = regressions.map((regression) => {
    const { seed, firstDifference, open } = regression;
    const { text, change } = fallOf(regression, comparison.terms.unit);
    const parting = firstDifference === null ? "" : `, parting at tick ${firstDifference}`;
    return `Seed ${seed}: ${text} (${change})${parting}.\n  ${commandMarkdown(open)}`;
  });
  return paragraphs(
    `# ${markdown(`${gameNamed(comparison.game).title}, ${comparison.variant}`)}`,
    `**${verdictText(comparison)}**`,
    fallbackText(comparison),
    table(["", "Old", "New", "Difference"], figureRows(comparison)),
    methodText(comparison).map(markdown).join("\n"),
    section("Worst regressions", bullets(lines)),
  );
}
