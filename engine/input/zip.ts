import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { inflating } from "./inflate.ts";
import { collect, inMemory, type Seekable } from "./streams.ts";

/** What a zip's directory says of one file: enough for any thread to read it, and check it. */
export interface ZipEntry {
  /** Of its local header. */
  offset: number;
  storedSize: number;
  size: number;
  deflated: boolean;
  crc32: number;
}

const LOCAL_HEADER_BYTES = 30;
/** With its name and extra fields. To read too much costs less than a second read. */
const LONGEST_HEADER_BYTES = LOCAL_HEADER_BYTES + 2 * 0xffff;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
const LONGEST_BLOCK = 0xffff;

/** Bytes that were not compressed, as deflate holds them. */
function* storedBlocks(data: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at <= data.length; at += LONGEST_BLOCK) {
    const block = data.subarray(at, at + LONGEST_BLOCK);
    const { length } = block;
    yield Uint8Array.of(length < LONGEST_BLOCK ? 1 : 0, length, length >> 8, ~length, ~length >> 8);
    yield block;
  }
}

const littleEndian = (word: number) => Uint8Array.of(word, word >> 8, word >> 16, word >> 24);

/**
 * A zip's file has all that a gzip file has, so it is framed as one, and the platform's inflater checks its CRC and
 * its size. That takes a tenth of the time of zip.js's own reading, which goes by web streams.
 */
export async function unzipped(zip: Seekable, entry: ZipEntry): Promise<Uint8Array> {
  const { offset, storedSize, size, deflated, crc32 } = entry;
  checkFileSize(Math.max(size, storedSize));
  const stored = await zip.read(offset, offset + LONGEST_HEADER_BYTES + storedSize);
  const lengthAt = (at: number) => stored[at] | (stored[at + 1] << 8);
  const start = LOCAL_HEADER_BYTES + lengthAt(26) + lengthAt(28);
  const data = stored.subarray(start, start + storedSize);
  const body = deflated ? [data] : storedBlocks(data);
  const gzip = await collect([GZIP_HEADER, ...body, littleEndian(crc32), littleEndian(size)]);
  const damaged = (cause?: unknown) =>
    new InputError(
      "truncated",
      "This file is damaged: it fails its archive's checksum. Download the archive again.",
      { cause },
    );
  const checkSize = (byteCount: number) => {
    if (byteCount > size) throw damaged();
  };
  return collect(inflating(inMemory(gzip), "gzip", checkSize)).catch((cause) => {
    throw cause instanceof InputError ? damaged(cause) : cause;
  });
}
