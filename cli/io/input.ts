import { accessSync, constants, createReadStream, readFileSync, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { InputError } from "../../engine/core/errors.ts";
import { checkFileSize } from "../../engine/core/limits.ts";
import { bytesOf, type FileSpan } from "../../engine/input/batch.ts";
import { fetchReplay } from "../../engine/input/fetch.ts";
import { collect, counting } from "../../engine/input/streams.ts";
import { systemError } from "../errors.ts";
import { memberAt } from "./archives.ts";
import { urlOf, withDownloadProgress } from "./download.ts";
import "./inflate.ts";
import { isAddress, labelOf, onDisk, STANDARD_STREAM } from "./paths.ts";
import { readSpan } from "./spans.ts";

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    if (path === STANDARD_STREAM) return await readStream(process.stdin);
    const member = await memberAt(path);
    if (member) return await bytesOf(member, bytesAt);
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

/** The bytes at a path or an address, whatever they are, or in part of an open file. */
export async function bytesAt(place: string | FileSpan): Promise<Uint8Array> {
  if (typeof place !== "string") return readSpan(place);
  if (!isAddress(place) || (await memberAt(place))) return readBytes(place);
  return withDownloadProgress(place, (options) => fetchReplay(urlOf(place), options));
}

const readStream = (stream: Readable) => collect(counting(stream, checkFileSize));

export const folderError = (path: string, kind = "a folder") =>
  new InputError(
    "not-a-replay",
    `${path} is ${kind}. Name one replay in it, or give it whole to view, verify, report or compare, or with --player to whatif or review.`,
  );
