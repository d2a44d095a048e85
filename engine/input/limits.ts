import { InputError, MAX_FILE_BYTES } from "../core/errors.ts";

export function checkFileSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new InputError(
    "too-large",
    `This file holds more than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Signalbox opens. A real replay is a few megabytes at most, so check that it is the right file.`,
  );
}

/** Reads a stream to its end. `onGrowth` hears each new byte count, and stops the stream by throwing. */
export async function collect(
  stream: ReadableStream<Uint8Array>,
  onGrowth?: (byteCount: number) => void,
): Promise<Uint8Array> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      byteCount += next.value.length;
      onGrowth?.(byteCount);
      chunks.push(next.value);
    }
  } catch (error) {
    // Cancelling a stream that has failed only repeats its error.
    reader.cancel().catch(() => {});
    throw error;
  }

  const bytes = new Uint8Array(byteCount);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
