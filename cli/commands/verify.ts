import { groupBy } from "es-toolkit";
import { sharedByFailures } from "../../engine/analysis/divergence.ts";
import type { Divergence } from "../../engine/core/explainer.ts";
import { clueLines } from "../../engine/core/trust.ts";
import type { JobResult } from "../../engine/jobs/jobs.ts";
import { listText } from "../../engine/text/phrases.ts";
import { counted, plainText } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { episodesIn } from "../batch/files.ts";
import { scanFiles } from "../batch/run.ts";
import { EXIT } from "../errors.ts";
import { note, print, printJson } from "../io/print.ts";

type Failure = Divergence & { game: string };

export async function run(inputs: string[], { json }: { json?: boolean }): Promise<void> {
  const counts = { verified: 0, unchecked: 0, diverged: 0, unreadable: 0 };
  let total = 0;
  const failures: Failure[] = [];
  for await (const result of scanFiles("verdict", await episodesIn(inputs, { namesPlayers: false }))) {
    counts[result.status]++;
    total++;
    if (result.status === "diverged" && result.divergence)
      failures.push({ game: result.game, ...result.divergence });
    process.exitCode = counts.unreadable ? EXIT.badInput : counts.diverged ? EXIT.diverged : EXIT.ok;
    await (json
      ? printJson(result)
      : print(terminalText(`${result.status.padEnd(10)}  ${result.file}  ${detail(result)}`)));
  }
  const tally = Object.entries(counts).flatMap(([status, count]) => (count ? `${count} ${status}` : []));
  if (total > 1 && !json) note(`${counted(total, "file")}: ${tally.join(", ")}.`);
  for (const [game, alike] of Object.entries(groupBy(failures, ({ game }) => game))) {
    if (alike.length > 1 && !json) for (const line of sharedByFailures(alike)) note(`${game}: ${line}`);
  }
}

function detail(result: JobResult<"verdict">): string {
  if (result.status === "unreadable") return result.error;
  const { game, whatIf, ticks, status, checked, checkedThrough, firstMismatchTick, error, scores } = result;
  const episode = `${game}${whatIf ? " what-if" : ""}, ${counted(ticks, "tick")}`;
  if (status === "diverged") {
    const clues = result.divergence && error ? clueLines(result.divergence, error).map(plainText) : [];
    return [`${episode}; first mismatch at tick ${firstMismatchTick}.`, error, ...clues].join(" ");
  }
  if (status === "verified") return `${episode}; checked ${listText(checked)}; scores ${scores.join(" ")}`;
  const reach =
    checkedThrough === null ? "no hashes to check" : `checked only as far as tick ${checkedThrough}`;
  return `${episode}; ${reach}; our simulation scores ${scores.join(" ")}`;
}
