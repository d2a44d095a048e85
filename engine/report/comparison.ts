import type { Replay } from "../core/replay.ts";
import { markdown, paragraphs, section, table } from "../text/markdown.ts";
import { plainText, signed } from "../text/prose.ts";
import { compare, PARTIAL_COMPARISON, type BeforeAfter } from "../analysis/compare.ts";

const cellsOf = ({ label, before, after }: BeforeAfter) => [label, before, after, signed(after - before)];

/** What a what-if changed: by seat, by train or fleet, and by cause. */
export function comparisonMarkdown(recording: Replay, whatIf: Replay): string {
  const { firstDifference, partial, seats, units, causes } = compare(recording, whatIf);
  const [before, after] =
    recording.origin.kind === "what-if" ? ["Earlier what-if", "New what-if"] : ["Recorded", "What-if"];
  const headings = [before, after, "Change"];
  if (partial) return paragraphs(PARTIAL_COMPARISON, table(["Seat", ...headings], seats.map(cellsOf)));
  if (firstDifference === null) return "Nothing changes: the episode goes exactly as before.";
  const unitRows = units.map((unit) => [...cellsOf(unit), ...unit.fates.map(plainText)]);
  return paragraphs(
    `The two first differ at tick ${firstDifference}. ${markdown(whatIf.explainer.postMortem().headline)}`,
    section("Scores", table(["Seat", ...headings], seats.map(cellsOf))),
    section("Ticks lost", table(["By", ...headings, `${before} end`, `${after} end`], unitRows)),
    section("Ticks by cause", table(["Cause", ...headings], causes.map(cellsOf))),
  );
}
