import type { Replay } from "../../../engine/core/replay.ts";
import { bytesOf, type BatchFile } from "../../../engine/input/batch.ts";
import { loadPolicyLog } from "../../../engine/policy/log.ts";
import { page, tell } from "../page.ts";
import type { OpenLog } from "../replay/logs.ts";

/** A policy log that has not been read yet. */
export interface LogFile {
  file: BatchFile;
  replayPath: string;
}

/** Never rejects. `replay` must have been scanned. */
export async function readLog({ file, replayPath }: LogFile, replay: Replay): Promise<OpenLog> {
  return { ...(await loadPolicyLog(bytesOf(file), replay)), replayPath };
}

/** Adds a log to a replay that is open already, so that no log can keep its replay waiting. */
export async function showLog(logFile: LogFile, replay: Replay): Promise<void> {
  const { controller } = page();
  const log = await readLog(logFile, replay);
  if (!controller || controller.signal.aborted) return;
  controller.attachLog(replay, log);
  if (log.note) tell(log.note);
}
