import type { Replay } from "../../core/replay.ts";
import { markdown, paragraphs, section, table } from "../../text/markdown.ts";
import { plainText, signed } from "../../text/prose.ts";
import { compare, type BeforeAfter } from "../../analysis/compare.ts";

const cellsOf = ({ label, before, after }: BeforeAfter) => [label, before, after, signed(after - before)];

/** What a what-if changed: by seat, by train or fleet, and by cause. */
export function comparisonMarkdown(recording: Replay, whatIf: Replay): string {
  const { firstDifference, partial, caveats, measure, seats, units, causes } = compare(recording, whatIf);
  const [before, after] =
    recording.origin.kind === "what-if" ? ["Earlier what-if", "New what-if"] : ["Recorded", "What-if"];
  const headings = [before, after, "Change"];
  if (partial) return paragraphs(...caveats.map(markdown), table(["Seat", ...headings], seats.map(cellsOf)));
  const unitRows = units.map((unit) => [...cellsOf(unit), ...unit.fates.map(plainText)]);
  const same = firstDifference === null;
  return paragraphs(
    same
      ? `In this episode as it was drawn, every ${recording.rules.unitNoun} moves as before, and the scores are the same.`
      : `The two first differ at tick ${firstDifference}. ${markdown(whatIf.explainer.postMortem().headline)}`,
    ...caveats.map(markdown),
    section(
      measure === "Score" ? "Scores" : measure,
      table(["Seat", ...headings], same ? [] : seats.map(cellsOf)),
    ),
    section("Ticks lost", table(["By", ...headings, `${before} end`, `${after} end`], unitRows)),
    section("Ticks by cause", table(["Cause", ...headings], causes.map(cellsOf))),
  );
}
