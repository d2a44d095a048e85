/** Browsers inflate each chunk whole, and a chunk can grow a thousandfold. */
export const CHUNK_BYTES = 32 * 1024;

export function chunked(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, (offset += CHUNK_BYTES)));
    },
  });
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
