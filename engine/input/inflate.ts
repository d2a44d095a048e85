import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { chunksOf, collect, counting, inMemory, itemsIn, streamOf, type Seekable } from "./streams.ts";

/** The web's names for gzip and zlib. */
type Format = "gzip" | "deflate";

/** Gives what a source holds, a bounded chunk at a time. It throws at whatever it cannot read. */
export type Inflater = (source: Seekable, format: Format) => AsyncIterable<Uint8Array>;

const MOST_LAYERS = 4;

function compressionOf([first, second]: Uint8Array): Format | null {
  if (first === 0x1f && second === 0x8b) return "gzip";
  const isZlib = (first & 0x8f) === 8 && (first * 256 + second) % 31 === 0;
  return isZlib ? "deflate" : null;
}

export const isCompressed = (bytes: Uint8Array): boolean => compressionOf(bytes) !== null;

export const compress = (bytes: Uint8Array, format: Format): Promise<Uint8Array> =>
  collect(itemsIn(streamOf(chunksOf(inMemory(bytes))).pipeThrough(new CompressionStream(format))));

let inflater: Inflater = (source, format) =>
  itemsIn(streamOf(chunksOf(source)).pipeThrough(new DecompressionStream(format)));

/** For a platform that has a quicker inflater than the web's. */
export const setInflater = (own: Inflater): void => void (inflater = own);

/**
 * All that is inflated passes here, and under `checkSize`. Each platform's inflater refuses something that `gunzip`
 * opens, such as padding or a line end, so a refusal gets a second opinion, which is the same everywhere.
 */
export function inflating(source: Seekable, format: Format, checkSize: (byteCount: number) => void) {
  async function* chunks() {
    let given = 0;
    try {
      for await (const chunk of inflater(source, format)) {
        given += chunk.length;
        yield chunk;
      }
    } catch {
      for await (const chunk of (await import("./gunzip.ts")).asGunzipDoes(source)) {
        if (chunk.length > given) yield chunk.subarray(given);
        given = Math.max(0, given - chunk.length);
      }
    }
  }
  return counting(chunks(), checkSize);
}

/** Takes off gzip and zlib, told by content. A download can put a second layer on the first. */
export async function inflate(bytes: Uint8Array): Promise<Uint8Array> {
  checkFileSize(bytes.length);
  for (let layers = 0, format = compressionOf(bytes); format; layers++, format = compressionOf(bytes)) {
    if (layers === MOST_LAYERS) {
      throw new InputError(
        "too-large",
        `This file is compressed more than ${MOST_LAYERS} times over. Unpack it, and open what is inside.`,
      );
    }
    bytes = await collect(inflating(inMemory(bytes), format, checkFileSize));
  }
  return bytes;
}
