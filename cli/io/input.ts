import {
  accessSync,
  constants,
  createReadStream,
  existsSync,
  readFileSync,
  statSync,
  type BigIntStats,
} from "node:fs";
import { dirname, join, normalize } from "node:path";
import { Readable } from "node:stream";
import { addressLabel, parseAddress } from "../../engine/input/address.ts";
import { isArchive, unpack } from "../../engine/input/archive.ts";
import { fetchReplay } from "../../engine/input/fetch.ts";
import { checkFileSize, collect } from "../../engine/input/limits.ts";
import { openAddress, openReplay, type Opened } from "../../engine/open.ts";
import { badSetting, InputError } from "../../engine/core/errors.ts";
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
    const member = statsOf(path) ? null : await memberAt(path);
    if (member) return member;
    const stats = statSync(path);
    if (stats.isDirectory()) {
      // An unreadable folder is a different problem.
      accessSync(path, constants.R_OK);
      throw folderError(path);
    }
    // A pipe has no size to check beforehand.
    if (!stats.isFile()) return await readStream(createReadStream(path));
    checkFileSize(stats.size);
    return readFileSync(path);
  } catch (error) {
    throw systemError(error, `read ${labelOf(path)}`, "Check the path.");
  }
}

/** A path may lead into an archive, as `round.zip/ereq_1.replay` does. */
async function memberAt(path: string): Promise<Uint8Array | null> {
  let archive = path;
  while (!statsOf(archive) && dirname(archive) !== archive) archive = dirname(archive);
  if (!statsOf(archive)?.isFile()) return null;
  const bytes = await readBytes(archive);
  if (!isArchive(bytes)) return null;
  for await (const member of unpack(bytes))
    if (join(archive, member.name) === normalize(path)) return member.bytes;
  throw badSetting(`Cannot read ${labelOf(path)}: the archive has no such file. Check the path.`);
}

/** The bytes at an address, whatever they are. */
export function download(input: string): Promise<Uint8Array> {
  const address = parseAddress(input);
  if (address.kind === "url") return fetchReplay(address.url);
  throw new InputError(
    "bad-address",
    "A link that holds its episode cannot join a table. View it on its own.",
  );
}

const readStream = (stream: Readable) =>
  collect(Readable.toWeb(stream) as ReadableStream<Uint8Array>, checkFileSize);

const folderError = (path: string) =>
  new InputError(
    "not-a-replay",
    `${path} is a folder. Name one replay in it, or give the folder to view, verify, report or compare, or with --player to whatif or review.`,
  );
