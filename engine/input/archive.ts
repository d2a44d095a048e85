import { Gunzip, unzipSync } from "fflate/browser";
import { createTarDecoder } from "modern-tar";
import { InputError, messageOf } from "../core/errors.ts";
import { byName, bytesOf, type BatchFile, type Read } from "./batch.ts";
import { isLitter } from "./folder.ts";
import { chunked } from "./streams.ts";
import { inflating } from "./inflate.ts";
import { checkFileSize } from "../core/limits.ts";
import { collect } from "./streams.ts";

export interface Member {
  /** Its path in the archive. Untrusted text, which is never used as a path on disk. */
  name: string;
  bytes: Uint8Array;
}

/** Enough of a file to tell whether it is an archive. */
export const ARCHIVE_HEAD_BYTES = 4096;
const MOST_BYTES = 2 ** 30;
const MOST_MEMBERS = 100_000;
/** A zip is unpacked this much at a time, so that its reader need not hold it all. */
const BATCH_BYTES = 2 ** 25;
const TAR_MARK_AT = 257;

const hasAt = (bytes: Uint8Array, at: number, mark: string) =>
  String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark;

function formatOf(head: Uint8Array): "zip" | "tar" | "tar.gz" | null {
  if (hasAt(head, 0, "PK\x03\x04") || hasAt(head, 0, "PK\x05\x06")) return "zip";
  if (hasAt(head, TAR_MARK_AT, "ustar")) return "tar";
  if (!hasAt(head, 0, "\x1f\x8b")) return null;
  let isTar = false;
  try {
    new Gunzip((start) => (isTar ||= hasAt(start, TAR_MARK_AT, "ustar"))).push(
      head.subarray(0, ARCHIVE_HEAD_BYTES),
    );
  } catch {
    // Opening it as a replay will say that it is damaged.
  }
  return isTar ? "tar.gz" : null;
}

/** Whether a file that starts so is a zip, a tar or a tar.gz. */
export const isArchive = (head: Uint8Array): boolean => formatOf(head) !== null;

/** The files of an archive, without litter. Throws `InputError` if it is damaged or past a limit. */
export async function* unpack(archive: Uint8Array): AsyncGenerator<Member> {
  checkFileSize(archive.length);
  const format = formatOf(archive);
  try {
    for await (const { name, bytes } of format === "zip"
      ? unzip(archive)
      : untar(archive, format === "tar.gz")) {
      if (!isLitter(name)) yield { name: name.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""), bytes };
    }
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message =
      "This archive is cut off, damaged or encrypted. Download it again, or unpack it and open the folder.";
    throw new InputError("truncated", message, { cause });
  }
}

/** Counts the sizes that an archive states, before anything is allocated from them. Gives the total so far. */
function sizeCounter(): (size: number) => number {
  let [total, members] = [0, 0];
  return (size) => {
    checkFileSize(size);
    if ((total += size) <= MOST_BYTES && ++members <= MOST_MEMBERS) return total;
    throw new InputError(
      "too-large",
      "This archive holds more than 1 GiB or 100,000 files, the most that Signalbox unpacks. Unpack it, and open the folder.",
    );
  };
}

function* unzip(archive: Uint8Array): Generator<Member> {
  const count = sizeCounter();
  const batchOf = new Map<string, number>();
  unzipSync(archive, {
    filter({ name, size, originalSize }) {
      const total = count(Math.max(size, originalSize));
      if (!/[/\\]$/.test(name)) batchOf.set(name, Math.floor(total / BATCH_BYTES));
      return false;
    },
  });
  for (const batch of new Set(batchOf.values())) {
    const files = unzipSync(archive, { filter: ({ name }) => batchOf.get(name) === batch });
    for (const [name, bytes] of Object.entries(files)) yield { name, bytes };
  }
}

async function* untar(archive: Uint8Array, gzipped: boolean): AsyncGenerator<Member> {
  const count = sizeCounter();
  const tar = gzipped ? inflating(archive, "gzip") : chunked(archive);
  const entries = tar.pipeThrough(createTarDecoder({ strict: true })).getReader();
  try {
    for (let next = await entries.read(); !next.done; next = await entries.read()) {
      const { header, body } = next.value;
      count(header.size);
      const bytes = await collect(body);
      if (header.type === "file") yield { name: header.name, bytes };
    }
  } finally {
    // Cancelling a stream that has failed only repeats its error.
    entries.cancel().catch(() => {});
  }
}

export async function isArchiveBlob(blob: Blob): Promise<boolean> {
  try {
    return isArchive(new Uint8Array(await blob.slice(0, ARCHIVE_HEAD_BYTES).arrayBuffer()));
  } catch {
    // Opening it as a replay will give the reason.
    return false;
  }
}

/** The files in an archive, under its name. One that cannot be unpacked stands for itself, with the reason. */
export async function filesInArchive(archive: BatchFile, read?: Read): Promise<BatchFile[]> {
  const files: BatchFile[] = [];
  try {
    for await (const { name, bytes } of unpack(await bytesOf(archive, read)))
      files.push({ name: `${archive.name}/${name}`, from: new Blob([bytes as Uint8Array<ArrayBuffer>]) });
  } catch (error) {
    return [{ ...archive, problem: messageOf(error) }];
  }
  return files.sort(byName);
}
