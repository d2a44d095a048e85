import { lineUpOfWhatIf } from "../engine/actions/line-up.ts";
import type { WhatIfOptions } from "../engine/actions/play.ts";
import { writeReplay } from "../engine/actions/write.ts";
import type { Replay } from "../engine/core/replay.ts";
import { markdown } from "../engine/text/markdown.ts";
import { plainText } from "../engine/text/prose.ts";
import { formatEdit, type Edit } from "../engine/core/edit.ts";
import type { Effect, Experiments } from "../engine/core/experiments.ts";
import { STANDARD_STREAM } from "./io/paths.ts";
import { checkOutput, writeOutput, type Output } from "./io/output.ts";
import { print, printJson } from "./io/print.ts";
import { isAmong } from "./io/protection.ts";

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

/** Where -o puts a what-if of this replay, checked before it is played. `inputs` are the files that the command reads. */
export async function outputFor(
  replay: Replay,
  inputs: string[],
  { output, force }: DeliveryOptions,
  handovers: WhatIfOptions = {},
): Promise<Output | undefined> {
  if (output === undefined) return undefined;
  const content = await lineUpOfWhatIf(replay, handovers);
  const checked = { path: output, content, force, isInput: isAmong(inputs) };
  await checkOutput(checked);
  return checked;
}

/** Saves a what-if if asked to, and reports on it unless the replay itself took standard output. */
export async function deliver(
  whatIf: Replay,
  { output, json, log }: { output?: Output; json?: boolean; log?: Uint8Array },
  report: { json: () => unknown; markdown: () => string },
): Promise<void> {
  if (output) await writeOutput(output, await writeReplay(whatIf), log);
  if (output?.path !== STANDARD_STREAM) await (json ? printJson(report.json()) : print(report.markdown()));
}
