/** Finds the policy log that lies beside a replay. */
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Replay } from "../../engine/core/replay.ts";
import { bytesOf } from "../../engine/input/batch.ts";
import { loadPolicyLog, logNamesOf, MAX_LOG_BYTES, type PolicyLog } from "../../engine/policy/log.ts";
import { archiveAbove, filesAt } from "./archives.ts";
import { bytesAt } from "./input.ts";
import { onDisk, statsOf } from "./paths.ts";

type ReadLog = () => Promise<Uint8Array>;

export function logOnDisk(input: string): ReadLog | undefined {
  const path = logNamesOf(input).find((name) => statsOf(name)?.isFile());
  // Of a huge file, just enough to show that it is.
  return path === undefined
    ? undefined
    : () => buffer(createReadStream(onDisk(path), { end: MAX_LOG_BYTES }));
}

export async function logInArchive(input: string): Promise<ReadLog | undefined> {
  const archive = await archiveAbove(input);
  const files = archive === undefined ? [] : await filesAt(archive);
  const file = files.find(({ name }) => logNamesOf(input).includes(name));
  return file && (() => bytesOf(file, bytesAt));
}

/** Null if there is none. */
export async function logBeside(input: string, replay: Replay): Promise<PolicyLog | null> {
  const read = logOnDisk(input) ?? (await logInArchive(input));
  return read ? loadPolicyLog(read(), replay) : null;
}
