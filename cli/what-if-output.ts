import { writeReplay } from "../engine/actions/write.ts";
import type { Replay } from "../engine/core/replay.ts";
import { markdown } from "../engine/text/markdown.ts";
import { plainText } from "../engine/text/prose.ts";
import { formatEdit, type Edit } from "../engine/core/edit.ts";
import type { Effect, Experiments } from "../engine/core/experiments.ts";
import { STANDARD_STREAM } from "./io/paths.ts";
import { writeOutput } from "./io/output.ts";
import { print, printJson } from "./io/print.ts";

export interface DeliveryOptions {
  output?: string;
  force?: boolean;
  json?: boolean;
}

/** An edit as it is typed, and in words. */
export const editMarkdown = (experiments: Experiments, { episode }: Replay, edit: Edit): string =>
  `\`${formatEdit(edit)}\` ${markdown(experiments.describeEdit(episode, edit))}`;

export const effectJson = (effect: Effect) => ({ ...effect, text: plainText(effect.text) });

export const recordedJson = ({ result, status, origin }: Replay) => ({
  scores: result?.scores ?? null,
  status,
  ...(origin.kind === "what-if" && { whatIf: origin.edits }),
});

export const hindsightCaveat = (redecide: boolean) =>
  redecide
    ? "This is hindsight: scripted seats decide afresh, and the others keep their recorded decisions."
    : "This is hindsight: the other seats keep their recorded decisions, and do not react.";

/** Saves a what-if if asked to, and reports on it unless the replay itself took standard output. */
export async function deliver(
  input: string,
  whatIf: Replay,
  { output, force, json }: DeliveryOptions,
  report: { json: () => unknown; markdown: () => string },
): Promise<void> {
  if (output !== undefined) await writeOutput(output, await writeReplay(whatIf), { force, input });
  if (output !== STANDARD_STREAM) await (json ? printJson(report.json()) : print(report.markdown()));
}
