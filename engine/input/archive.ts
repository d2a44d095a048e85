import { attempt, groupBy } from "es-toolkit";
import { InputError, isMissingScript, messageOf } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { byName, seekable, type BatchFile, type Read, type Span } from "./batch.ts";
import { withoutLitter } from "./folder.ts";
import { inflatedStart } from "./gunzip.ts";
import { inflating } from "./inflate.ts";
import { chunksOf, collect, inMemory, type Chunks, type Seekable } from "./streams.ts";
import { unzipped, type ZipEntry } from "./zip.ts";

/** Enough of a file to tell whether it is an archive. */
export const ARCHIVE_HEAD_BYTES = 4096;
const MOST_GIB = 8;
const MOST_MEMBERS = 100_000;
const TAR_MARK = { at: 257, text: "ustar" };
const TAR_CHUNK_BYTES = 2 ** 19;
/** Each blob is a round trip to the browser's own process, so chunks wait for this many bytes. */
const MOST_LOOSE_BYTES = 2 ** 23;

const hasAt = (bytes: Uint8Array, at: number, mark: string) =>
  String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark;
const isTar = (head: Uint8Array) => hasAt(head, TAR_MARK.at, TAR_MARK.text);

function formatOf(head: Uint8Array): "zip" | "tar" | "tar.gz" | null {
  if (hasAt(head, 0, "PK\x03\x04") || hasAt(head, 0, "PK\x05\x06")) return "zip";
  if (isTar(head)) return "tar";
  if (!hasAt(head, 0, "\x1f\x8b")) return null;
  return isTar(inflatedStart(head, TAR_MARK.at + TAR_MARK.text.length)) ? "tar.gz" : null;
}

/** Whether a file that starts so is a zip, a tar or a tar.gz. */
export const isArchive = (head: Uint8Array): boolean => formatOf(head) !== null;

/** One that cannot be read is not, since opening it as a replay will give the reason. */
export const holdsArchive = (span: Span, read?: Read): Promise<boolean> =>
  seekable(span, read)
    .read(0, ARCHIVE_HEAD_BYTES)
    .then(isArchive, () => false);

export function checkArchiveSize(byteCount: number, members = 0): void {
  if (byteCount <= MOST_GIB * 2 ** 30 && members <= MOST_MEMBERS) return;
  throw new InputError(
    "too-large",
    `This archive holds more than ${MOST_GIB} GiB or 100,000 files, the most that Signalbox unpacks. Unpack it, and open the folder.`,
  );
}

/** A zip's files can be read at any time, and a tar's only as they pass. Names are untrusted text. */
type Member = { name: string; size: number } & ({ entry: ZipEntry } | { body: Chunks; sameAs?: string });

const tidy = (name: string) => name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");

async function* membersOf(archive: Seekable): AsyncGenerator<Member> {
  const format = formatOf(await archive.read(0, ARCHIVE_HEAD_BYTES));
  if (format === "zip") {
    const { filesInZip } = await import("./zip-directory.ts");
    for await (const { name, entry } of filesInZip(archive)) yield { name, entry, size: entry.size };
  } else {
    const { filesInTar } = await import("./tar.ts");
    yield* filesInTar(
      format === "tar.gz" ? inflating(archive, "gzip", checkArchiveSize) : chunksOf(archive, TAR_CHUNK_BYTES),
    );
  }
}

/** What `keep` makes of each file that is not litter, by name. Throws `InputError` if the archive is damaged or too large. */
async function listed<Kept>(
  archive: Seekable,
  keep: (member: Member, index: number) => Kept | Promise<Kept>,
) {
  const kept = new Map<string, Kept>();
  let [byteCount, members] = [0, 0];
  try {
    for await (const member of membersOf(archive)) {
      // On the archive's word, before anything is unpacked.
      checkArchiveSize((byteCount += member.size), ++members);
      const twin = "sameAs" in member && member.sameAs ? kept.get(tidy(member.sameAs)) : undefined;
      kept.set(tidy(member.name), twin ?? (await keep(member, members - 1)));
    }
  } catch (cause) {
    if (isMissingScript(cause) || (cause instanceof InputError && cause.code !== "truncated")) throw cause;
    const message =
      "This archive is cut off or damaged. Download it again, or unpack it and open the folder.";
    throw new InputError("truncated", message, { cause });
  }
  return withoutLitter([...kept].map(([name, kept]) => ({ name, kept })));
}

/** The files of an archive, one at a time and without litter. Throws `InputError` if it is damaged or past a limit. */
export async function* unpack(bytes: Uint8Array): AsyncGenerator<{ name: string; bytes: Uint8Array }> {
  const archive = inMemory(bytes);
  let reading = 0;
  // What is litter depends on all the names, and a tar is known to be whole only at its end.
  const wanted = groupBy(await listed(archive, (_, index) => index), ({ kept }) => kept);
  for await (const member of membersOf(archive)) {
    const names = wanted[reading++];
    if (!names) continue;
    checkFileSize(member.size);
    const file = await ("entry" in member ? unzipped(archive, member.entry) : collect(member.body));
    for (const { name } of names) yield { name, bytes: file };
  }
}

/** Passes on what may be one file or an archive, within the limit of whichever it is. */
export async function* fileOrArchive(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let head: Uint8Array = new Uint8Array();
  let checkSize = checkFileSize;
  let byteCount = 0;
  for await (const chunk of chunks) {
    if (head.length < ARCHIVE_HEAD_BYTES) {
      head = await collect([head, chunk.subarray(0, ARCHIVE_HEAD_BYTES)]);
      if (isArchive(head)) checkSize = checkArchiveSize;
    }
    checkSize((byteCount += chunk.length));
    yield chunk;
  }
}

/** Where a platform keeps bytes that are too many for memory, and how it reads them. */
export interface Store {
  read?: Read;
  put(chunks: Chunks): Promise<Span>;
}

/** A browser moves its blobs to disk as they mount up. */
export const BLOBS = {
  async put(chunks: Chunks): Promise<Blob> {
    let parts: BlobPart[] = [];
    let looseBytes = 0;
    for await (const chunk of chunks) {
      parts.push(chunk as Uint8Array<ArrayBuffer>);
      if ((looseBytes += chunk.length) > MOST_LOOSE_BYTES) [parts, looseBytes] = [[new Blob(parts)], 0];
    }
    return new Blob(parts);
  },
};

/**
 * The files in an archive, under its name. A zip's stay where they are, for each thread to inflate its own, and a
 * tar's are put in the store. An archive that cannot be unpacked stands for itself, with the reason.
 */
export async function filesInArchive(
  name: string,
  archive: Span,
  store: Store = BLOBS,
): Promise<BatchFile[]> {
  const keep = async (member: Member): Promise<Omit<BatchFile, "name">> => {
    if ("entry" in member) return { from: { zip: archive, entry: member.entry } };
    const [refusal] = attempt(() => checkFileSize(member.size));
    return refusal ? { from: archive, problem: messageOf(refusal) } : { from: await store.put(member.body) };
  };
  try {
    const members = await listed(seekable(archive, store.read), keep);
    return members.map((member) => ({ name: `${name}/${member.name}`, ...member.kept })).sort(byName);
  } catch (error) {
    if (isMissingScript(error)) throw error;
    return [{ name, from: archive, problem: messageOf(error) }];
  }
}
