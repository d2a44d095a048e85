import { readFile } from "node:fs/promises";
import { messageOf } from "../../engine/core/errors.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { HUGE_LOG, LOG_SUFFIX, MAX_LOG_BYTES, readPolicyLog, unreadLog } from "../../engine/policy/log.ts";
import type { PolicyLog } from "../../engine/policy/log.ts";
import { onDisk, statsOf } from "./paths.ts";

/** The policy log that lies beside a replay's file, or null if there is none. */
export async function logBeside(input: string, replay: Replay): Promise<PolicyLog | null> {
  const path = input + LOG_SUFFIX;
  const stats = statsOf(path);
  if (!stats?.isFile()) return null;
  if (stats.size > MAX_LOG_BYTES) return HUGE_LOG;
  return readFile(onDisk(path)).then(
    (bytes) => readPolicyLog(bytes, replay),
    (error) => unreadLog(`it could not be read (${messageOf(error)}).`),
  );
}
