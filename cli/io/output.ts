/** Writes what -o names: a replay with its policy log, or a page. */
import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import type { BigIntStats } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, sep } from "node:path";
import { badSetting } from "../../engine/core/errors.ts";
import { isPolicyLog, LOG_HEAD_BYTES, LOG_SUFFIX } from "../../engine/policy/log.ts";
import { systemError } from "../errors.ts";
import { headOf, labelOf, nearestExisting, STANDARD_STREAM, statsOf, targetOf } from "./paths.ts";
import { note, write } from "./print.ts";
import { protectionOf, type Content } from "./protection.ts";
import { replaceFiles } from "./replace.ts";

export interface Output {
  path: string;
  content: Content;
  /** Replace even a file that is protected. */
  force?: boolean;
  /** An input is never replaced. */
  isInput?: (file: BigIntStats) => boolean;
  /** Whether the folders that it lies in are made if need be. */
  makesFolders?: boolean;
}

/** Refuses now what `writeOutput` would refuse later, after work that may take an hour or cost money. */
export async function checkOutput(output: Output): Promise<void> {
  const { path, content, force, isInput, makesFolders } = output;
  if (path === STANDARD_STREAM) return;
  if (path === "") throw badSetting("-o is empty. Give it the name of a file.");
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    if (existing?.isDirectory() || path.endsWith("/") || path.endsWith(sep))
      throw badSetting(`${path} is a folder. Give -o the name of a file.`);
    if (existing?.isFile() === false) return;
    for (const replaced of [path, path + LOG_SUFFIX]) {
      const file = statsOf(replaced);
      if (file && isInput?.(file))
        throw badSetting(`${replaced} is an input, which is never overwritten. Give -o another name.`);
    }
    const protection = existing && !force && (await protectionOf(path, existing, content));
    if (protection)
      throw badSetting(`${path} ${protection}. Give -o another name, or add --force to replace it.`);
    const folder = dirname(targetOf(path));
    accessSync(makesFolders ? nearestExisting(folder) : folder, constants.W_OK);
  } catch (error) {
    throw writeError(error, path);
  }
}

/** Writes it whole, or fails with the old file intact. `log` is a replay's policy log, which lies beside it. */
export async function saveOutput(output: Output, data: string | Uint8Array, log?: Uint8Array): Promise<void> {
  const { path, makesFolders } = output;
  if (path === STANDARD_STREAM) return write(data);
  await checkOutput(output);
  try {
    // Renaming a new file over a device or a pipe would replace it.
    if (statsOf(path)?.isFile() === false) return await writeFile(path, data);
    if (makesFolders) mkdirSync(dirname(path), { recursive: true });
    const logPath = path + LOG_SUFFIX;
    const hasOldLog = isOurLog(logPath);
    const files = new Map([[path, data]]);
    if (log && logPathOf(output)) files.set(logPath, log);
    else if (log) note(`${logPath} is a file of your own, so the policy log is not kept.`);
    replaceFiles(files);
    if (hasOldLog && !log) rmSync(logPath);
  } catch (error) {
    throw writeError(error, path);
  }
}

const isOurLog = (path: string) => statsOf(path)?.isFile() && isPolicyLog(headOf(path, LOG_HEAD_BYTES));

/** Where the policy log of a replay will lie. A stream or a device has no place beside it, and a user's own file stays. */
export function logPathOf(output?: Output): string | undefined {
  if (!output || output.path === STANDARD_STREAM || statsOf(output.path)?.isFile() === false)
    return undefined;
  const path = output.path + LOG_SUFFIX;
  return !existsSync(path) || isOurLog(path) ? path : undefined;
}

/** Saves a command's one file, and says so. */
export async function writeOutput(
  output: Output,
  data: string | Uint8Array,
  log?: Uint8Array,
): Promise<void> {
  await saveOutput(output, data, log);
  if (output.path !== STANDARD_STREAM) note(`Wrote ${output.path}.`);
}

function writeError(error: unknown, path: string): unknown {
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException).code ?? "");
  const advice = isFull ? "Make room, or give -o another disk." : "Give -o a place that you can write to.";
  return systemError(error, `write ${labelOf(path)}`, advice);
}
