import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { CHUNK_BYTES, chunked, collect } from "./streams.ts";

/** The platform's names for gzip and zlib. */
type Format = "gzip" | "deflate";

const MOST_LAYERS = 4;
/** zlib's `windowBits` for the largest window, under either header. */
const GZIP_OR_ZLIB = 15 + 32;

export function compressionOf([first, second]: Uint8Array): Format | null {
  if (first === 0x1f && second === 0x8b) return "gzip";
  const isZlib = (first & 0x8f) === 8 && (first * 256 + second) % 31 === 0;
  return isZlib ? "deflate" : null;
}

export const isCompressed = (bytes: Uint8Array): boolean => compressionOf(bytes) !== null;

export const compress = (bytes: Uint8Array, format: Format): Promise<Uint8Array> =>
  collect(chunked(bytes).pipeThrough(new CompressionStream(format)));

class DamagedStream extends Error {}

/** The same bytes, or the same refusal, in every browser and version of Node. */
export function inflating(bytes: Uint8Array, format: Format): ReadableStream<Uint8Array> {
  const chunks = inflatedChunks(bytes, format);
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await chunks.return()),
  });
}

/**
 * The platform's inflater is at hand and twice as quick from cold, but browsers refuse whatever follows the first
 * stream: more gzip members, padding, a line end. So the last word on a refusal is zlib's.
 */
async function* inflatedChunks(bytes: Uint8Array, format: Format): AsyncGenerator<Uint8Array, void> {
  const reader = chunked(bytes).pipeThrough(new DecompressionStream(format)).getReader();
  let given = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      given += next.value.length;
      yield next.value;
    }
  } catch {
    for await (const chunk of inflatedByZlib(bytes)) {
      if (chunk.length > given) yield chunk.subarray(given);
      given = Math.max(0, given - chunk.length);
    }
  } finally {
    // Cancelling a stream that has failed only repeats its error.
    reader.cancel().catch(() => {});
  }
}

/** As `gunzip` does, it reads each member and ignores what else follows. */
async function* inflatedByZlib(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  const { ZStream, zlibInflate, zlibInflateInit2, zlibInflateReset, Z_NO_FLUSH, Z_OK, Z_STREAM_END } =
    await import("pako");
  const stream = Object.assign(new ZStream(), { input: bytes, avail_in: bytes.length });
  zlibInflateInit2(stream, GZIP_OR_ZLIB);
  for (let ended = false; !ended;) {
    Object.assign(stream, { output: new Uint8Array(CHUNK_BYTES), next_out: 0, avail_out: CHUNK_BYTES });
    while (stream.avail_out > 0 && !ended) {
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (status === Z_OK) continue;
      if (status !== Z_STREAM_END) throw new DamagedStream(stream.msg);
      ended = compressionOf(bytes) !== "gzip" || compressionOf(bytes.subarray(stream.next_in)) !== "gzip";
      zlibInflateReset(stream);
    }
    yield stream.output.subarray(0, stream.next_out);
  }
}

/** Takes off gzip and zlib, told by content. A download can put a second layer on the first. */
export async function inflate(bytes: Uint8Array): Promise<Uint8Array> {
  for (let layers = 0, format = compressionOf(bytes); format; layers++, format = compressionOf(bytes)) {
    if (layers === MOST_LAYERS) {
      throw new InputError(
        "too-large",
        `This file is compressed more than ${MOST_LAYERS} times over. Unpack it, and open what is inside.`,
      );
    }
    bytes = await collect(inflating(bytes, format), checkFileSize).catch((cause: unknown) => {
      if (!(cause instanceof DamagedStream)) throw cause;
      const message = "This compressed file is cut off or damaged. Download it again.";
      throw new InputError("truncated", message, { cause });
    });
  }
  return bytes;
}
