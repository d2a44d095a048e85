import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { messageOf } from "../../engine/core/errors.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { LOG_SUFFIX, MAX_LOG_BYTES, readPolicyLog, unreadLog } from "../../engine/policy/log.ts";
import type { PolicyLog } from "../../engine/policy/log.ts";
import { onDisk, statsOf } from "./paths.ts";

/** Of a huge file, just enough to show that it is. */
export const logBytes = (path: string): Promise<Uint8Array> =>
  buffer(createReadStream(onDisk(path), { end: MAX_LOG_BYTES }));

/** The policy log that lies beside a replay's file, or null if there is none. */
export async function logBeside(input: string, replay: Replay): Promise<PolicyLog | null> {
  const path = input + LOG_SUFFIX;
  if (!statsOf(path)?.isFile()) return null;
  return logBytes(path).then(
    (bytes) => readPolicyLog(bytes, replay),
    (error) => unreadLog(`it could not be read (${messageOf(error)}).`),
  );
}
