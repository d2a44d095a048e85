import { partingText, type Parting } from "../../engine/analysis/compare.ts";
import { gameNamed } from "../../engine/games/index.ts";
import type { BatchComparison, Regression } from "../../engine/report/paired/figures.ts";
import {
  fallbackText,
  fallOf,
  figureRows,
  methodText,
  verdictText,
} from "../../engine/report/paired/text.ts";
import { bullets, markdown, paragraphs, section, table } from "../../engine/text/markdown.ts";
import { plainText } from "../../engine/text/prose.ts";
import { print, printJson } from "../io/print.ts";
import { commandMarkdown } from "../../engine/text/command-line.ts";

/** Where two episodes part, and the command that shows it. */
type Shown = Parting & { open: string };

/** The options with which `view` opens there. */
export const optionsAt = ({ firstDifference, decision }: Parting): string[] =>
  decision
    ? ["--tick", String(decision.tick), "--unit", decision.ref]
    : ["--tick", String(firstDifference ?? 0)];

/** One line of JSON, or one part of a page of Markdown, for each variant. */
export async function printComparisons(
  comparisons: BatchComparison[],
  json: boolean | undefined,
  partingOf: (regression: Regression, index: number) => Promise<Shown>,
  caveat = "",
): Promise<void> {
  const parts: string[] = [];
  for (const comparison of comparisons) {
    const regressions = await Promise.all(
      comparison.regressions.map(async (worse, index) => ({ ...worse, ...(await partingOf(worse, index)) })),
    );
    if (json)
      await printJson({
        ...comparison,
        verdict: plainText(verdictText(comparison)),
        regressions: regressions.map(regressionJson),
      });
    else parts.push(comparisonMarkdown(comparison, regressions));
  }
  if (!json) await print(paragraphs(...parts, caveat));
}

const regressionJson = ({ decision, ...regression }: Regression & Shown) => ({
  ...regression,
  firstDecision: decision?.edits ?? [],
});

function comparisonMarkdown(comparison: BatchComparison, regressions: (Regression & Shown)[]): string {
  const lines = regressions.map((regression) => {
    const { seed, open } = regression;
    const { text, change } = fallOf(regression, comparison.terms.unit);
    const parting = partingText(regression, commandMarkdown);
    return `Seed ${seed}: ${text} (${change})${parting}.\n  ${commandMarkdown(open)}`;
  });
  return paragraphs(
    `# ${markdown(`${gameNamed(comparison.game).title}, ${comparison.variant}`)}`,
    `**${markdown(verdictText(comparison))}**`,
    fallbackText(comparison),
    table(["", "Old", "New", "Difference"], figureRows(comparison)),
    methodText(comparison).map(markdown).join("\n"),
    section("Worst regressions", bullets(lines)),
  );
}
