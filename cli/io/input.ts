import { accessSync, constants, createReadStream, readFileSync, statSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { Readable } from "node:stream";
import { parseAddress } from "../../engine/input/address.ts";
import { isArchive, unpack } from "../../engine/input/archive.ts";
import { downloadText, fetchReplay, type FetchOptions } from "../../engine/input/fetch.ts";
import { checkFileSize } from "../../engine/core/limits.ts";
import { collect } from "../../engine/input/streams.ts";
import { openAddress, openReplay, type Opened } from "../../engine/open.ts";
import { badSetting, InputError } from "../../engine/core/errors.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { systemError } from "../errors.ts";
import { inflatedAtOnce } from "./inflate.ts";
import { isAddress, labelOf, nearestExisting, onDisk, STANDARD_STREAM, statsOf } from "./paths.ts";
import { clearStatus } from "./print.ts";
import { Progress } from "./progress.ts";

/** Opens whatever the commands call FILE. */
export async function openInput(input: string): Promise<Opened> {
  if (isAddress(input)) return withDownloadProgress(input, (options) => openAddress(input, options));
  return { replay: await openReplay(inflatedAtOnce(await readBytes(input))), params: new URLSearchParams() };
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    if (path === STANDARD_STREAM) return await readStream(process.stdin);
    const member = statsOf(path) ? null : await memberAt(path);
    if (member) return member;
    const file = onDisk(path);
    const stats = statSync(file);
    if (stats.isDirectory()) {
      // An unreadable folder is a different problem.
      accessSync(file, constants.R_OK);
      throw folderError(path);
    }
    // A pipe has no size to check beforehand.
    if (!stats.isFile()) return await readStream(createReadStream(file));
    checkFileSize(stats.size);
    return readFileSync(file);
  } catch (error) {
    throw systemError(error, `read ${labelOf(path)}`, "Check the path.");
  }
}

/** A path may lead into an archive, as `round.zip/ereq_1.replay` does. */
async function memberAt(path: string): Promise<Uint8Array | null> {
  const archive = nearestExisting(path);
  if (!statsOf(archive)?.isFile()) return null;
  const bytes = await readBytes(archive);
  if (!isArchive(bytes)) return null;
  for await (const member of unpack(bytes))
    if (join(archive, member.name) === normalize(path)) return member.bytes;
  throw badSetting(`Cannot read ${labelOf(path)}: the archive has no such file. Check the path.`);
}

/** The bytes at a path or an address, whatever they are. */
export const bytesAt = (input: string): Promise<Uint8Array> =>
  isAddress(input) ? download(input) : readBytes(input);

function download(input: string): Promise<Uint8Array> {
  const address = parseAddress(input);
  if (address.kind === "url")
    return withDownloadProgress(input, (options) => fetchReplay(address.url, options));
  throw new InputError(
    "bad-address",
    "A link that holds its episode cannot join a table. View it on its own.",
  );
}

function withDownloadProgress<T>(input: string, fetch: (options: FetchOptions) => Promise<T>): Promise<T> {
  const progress = new Progress();
  // One line of a terminal must hold it, or it could not be replaced.
  const name = terminalText(basename(labelOf(input))).slice(0, 36);
  return fetch({
    onProgress: (received, total) => progress.show(`Downloading ${name}: ${downloadText(received, total)}`),
  }).finally(clearStatus);
}

const readStream = (stream: Readable) =>
  collect(Readable.toWeb(stream) as ReadableStream<Uint8Array>, checkFileSize);

const folderError = (path: string) =>
  new InputError(
    "not-a-replay",
    `${path} is a folder. Name one replay in it, or give the folder to view, verify, report or compare, or with --player to whatif or review.`,
  );
