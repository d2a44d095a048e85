import { InputError } from "../core/errors.ts";
import { checkFileSize, collect } from "./limits.ts";

/** The platform's names for gzip and zlib. */
type Format = "gzip" | "deflate";

/** Browsers inflate each chunk whole, and a chunk can grow a thousandfold. */
const CHUNK_BYTES = 32 * 1024;
const MOST_LAYERS = 4;

function formatOf([first, second]: Uint8Array): Format | null {
  if (first === 0x1f && second === 0x8b) return "gzip";
  const isZlib = (first & 0x8f) === 8 && (first * 256 + second) % 31 === 0;
  return isZlib ? "deflate" : null;
}

export const isCompressed = (bytes: Uint8Array): boolean => formatOf(bytes) !== null;

export function chunked(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, (offset += CHUNK_BYTES)));
    },
  });
}

export const compress = (bytes: Uint8Array, format: Format): Promise<Uint8Array> =>
  collect(chunked(bytes).pipeThrough(new CompressionStream(format)));

export const decompress = (
  bytes: Uint8Array,
  format: Format,
  checkSize: (byteCount: number) => void,
): Promise<Uint8Array> => collect(chunked(bytes).pipeThrough(new DecompressionStream(format)), checkSize);

/** Takes off gzip and zlib, told by content. A download can put a second layer on the first. */
export async function inflate(bytes: Uint8Array): Promise<Uint8Array> {
  for (let layers = 0, format = formatOf(bytes); format; layers++, format = formatOf(bytes)) {
    if (layers === MOST_LAYERS) {
      throw new InputError(
        "too-large",
        `This file is compressed more than ${MOST_LAYERS} times over. Unpack it, and open what is inside.`,
      );
    }
    bytes = await decompress(bytes, format, checkFileSize).catch((cause: unknown) => {
      if (cause instanceof InputError) throw cause;
      const message = "This compressed file is cut off or damaged. Download it again.";
      throw new InputError("truncated", message, { cause });
    });
  }
  return bytes;
}
