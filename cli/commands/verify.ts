import { counted, listOf, plainText } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import type { Result } from "../batch/job.ts";
import { scanAll } from "../batch/scan-all.ts";
import { EXIT } from "../errors.ts";
import { note, print, printJson } from "../io/print.ts";

export async function run(inputs: string[], { json }: { json?: boolean }): Promise<void> {
  const counts = { verified: 0, unchecked: 0, diverged: 0, unreadable: 0 };
  let total = 0;
  for await (const result of scanAll("verify", inputs)) {
    counts[result.status]++;
    total++;
    process.exitCode = counts.unreadable ? EXIT.badInput : counts.diverged ? EXIT.diverged : EXIT.ok;
    await (json
      ? printJson(result)
      : print(terminalText(`${result.status.padEnd(10)}  ${result.file}  ${detail(result)}`)));
  }
  const tally = Object.entries(counts).flatMap(([status, count]) => (count ? `${count} ${status}` : []));
  if (total > 1 && !json) note(`${counted(total, "file")}: ${tally.join(", ")}.`);
}

function detail(result: Result<"verify">): string {
  if (result.status === "unreadable") return result.error;
  const { game, whatIf, ticks, status, checked, checkedThrough, firstMismatchTick, error, scores } = result;
  const episode = `${game}${whatIf ? " what-if" : ""}, ${counted(ticks, "tick")}`;
  if (status === "diverged") return `${episode}; first mismatch at tick ${firstMismatchTick}. ${error}`;
  if (status === "verified")
    return `${episode}; checked ${plainText(listOf(checked))}; scores ${scores.join(" ")}`;
  const reach =
    checkedThrough === null ? "no hashes to check" : `checked only as far as tick ${checkedThrough}`;
  return `${episode}; ${reach}; our simulation scores ${scores.join(" ")}`;
}
