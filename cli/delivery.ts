import { lineUpOfWhatIf } from "../engine/actions/line-up.ts";
import type { WhatIfOptions } from "../engine/actions/play.ts";
import { writeReplay } from "../engine/actions/write.ts";
import type { Replay } from "../engine/core/replay.ts";
import { STANDARD_STREAM } from "./io/paths.ts";
import { checkOutput, writeOutput, type Output } from "./io/output.ts";
import { print } from "./io/print.ts";
import { isAmong } from "./io/protection.ts";

export interface DeliveryOptions {
  output?: string;
  force?: boolean;
  json?: boolean;
}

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
  { output, log }: { output?: Output; log?: Uint8Array },
  report: () => string,
): Promise<void> {
  if (output) await writeOutput(output, await writeReplay(whatIf), log);
  if (output?.path !== STANDARD_STREAM) await print(report());
}
