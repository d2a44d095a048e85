import { createReadStream, existsSync, readFileSync, statSync, type BigIntStats } from "node:fs";
import { Readable } from "node:stream";
import { addressLabel } from "../../engine/input/address.ts";
import { checkFileSize, collect } from "../../engine/input/limits.ts";
import { openAddress, openReplay, type Opened } from "../../engine/open.ts";
import { InputError } from "../../engine/core/errors.ts";
import { systemError } from "../errors.ts";

export const STANDARD_STREAM = "-";

/** A scheme has two letters at least, so `C:` is a drive. */
export const isAddress = (input: string): boolean =>
  /^\s*<?[a-z][a-z\d+.-]+:/i.test(input) && !existsSync(input);

/** What to call a path or an address in results. One that names no file may be a URL, even without its scheme. */
export const labelOf = (input: string): string => (existsSync(input) ? input : addressLabel(input));

/** A path that cannot be looked at is passed on, so that reading it gives the reason. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Opens whatever the commands call FILE. */
export async function openInput(input: string): Promise<Opened> {
  if (isAddress(input)) return openAddress(input);
  return { replay: await openReplay(await readBytes(input)), params: new URLSearchParams() };
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    if (path === STANDARD_STREAM) return await readStream(process.stdin);
    const stats = statSync(path);
    if (stats.isDirectory()) throw folderError(path);
    // A pipe has no size to check beforehand.
    if (!stats.isFile()) return await readStream(createReadStream(path));
    checkFileSize(stats.size);
    return readFileSync(path);
  } catch (error) {
    throw systemError(error, `read ${labelOf(path)}`, "Check the path.");
  }
}

const readStream = (stream: Readable) =>
  collect(Readable.toWeb(stream) as ReadableStream<Uint8Array>, checkFileSize);

const folderError = (path: string) =>
  new InputError(
    "not-a-replay",
    `${path} is a folder. Name one replay in it, or give the folder to view, verify or report.`,
  );
