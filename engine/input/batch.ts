/** The files of a batch, as the page and the command both list them. */
import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { fetchReplay } from "./fetch.ts";
import { episodesAmong, type Listing } from "./folder.ts";
import type { Seekable } from "./streams.ts";
import { unzipped, type ZipEntry } from "./zip.ts";

/** Part of a file that Node has open. */
export interface FileSpan {
  descriptor: number;
  start: number;
  size: number;
}

/** Bytes that cross to a thread without being copied. */
export type Span = Blob | FileSpan;

/** One file of a batch. It crosses to a thread, and its bytes are read only when they are needed. */
export interface BatchFile extends Listing {
  /** What results call it. */
  name: string;
  /** A string is a URL or, in Node, a path. A `link` is a Signalbox link that holds its episode. */
  from: string | Span | { zip: Span; entry: ZipEntry } | { link: string };
  /** The policy log that lies beside it. */
  log?: BatchFile;
  /** Why it cannot be read, where that is known already. */
  problem?: string;
}

/** A platform's way to read what is no blob. */
export type Read = (place: string | FileSpan) => Promise<Uint8Array>;

export const readUrl: Read = (url) => fetchReplay(url as string);

/** A browser reads a chosen file only as it was when it was chosen, and has its own words for one that is not. */
function refuseChanged(cause: unknown): never {
  const message = "This file has changed or gone since it was opened. Bring it, or its folder, here again.";
  throw new InputError("fetch-failed", message, { cause });
}

/** Each slice is a round trip to the browser's own process. */
const partOf = (blob: Blob, start: number, end: number) =>
  start === 0 && end >= blob.size ? blob : blob.slice(start, end);

export const seekable = (span: Span, read = readUrl): Seekable => ({
  size: span.size,
  read: async (start, end) =>
    "descriptor" in span
      ? read({ ...span, start: span.start + start, size: Math.max(0, Math.min(end, span.size) - start) })
      : new Uint8Array(await partOf(span, start, end).arrayBuffer().catch(refuseChanged)),
});

export async function bytesOf({ from, problem }: BatchFile, read = readUrl): Promise<Uint8Array> {
  if (problem) throw new InputError("malformed", problem);
  if (typeof from === "string") return read(from);
  if ("zip" in from) return unzipped(seekable(from.zip, read), from.entry);
  if ("link" in from)
    throw new InputError(
      "bad-address",
      "A link that holds its episode cannot join a table. View it on its own.",
    );
  checkFileSize(from.size);
  return seekable(from, read).read(0, from.size);
}

export const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);

export const episodesOf = (files: BatchFile[], read?: Read): Promise<BatchFile[]> =>
  episodesAmong(files, (file) => bytesOf(file, read));
