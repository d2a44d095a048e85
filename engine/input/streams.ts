export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Bytes that can be read in any order, without all being in memory. */
export interface Seekable {
  size: number;
  /** Gives fewer bytes if they end before `end`. */
  read(start: number, end: number): Promise<Uint8Array>;
}

export const inMemory = (bytes: Uint8Array): Seekable => ({
  size: bytes.length,
  read: (start, end) => Promise.resolve(bytes.subarray(start, end)),
});

/** Browsers inflate each chunk whole, and a chunk can grow a thousandfold. */
export const CHUNK_BYTES = 32 * 1024;
/** Each read of a file has a cost, whatever its size. */
const READ_BYTES = 2 ** 20;

export async function* chunksOf(source: Seekable, chunkBytes = CHUNK_BYTES): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < source.size; start += READ_BYTES) {
    const bytes = await source.read(start, start + READ_BYTES);
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
}

/** Not every browser lets a stream be iterated. */
export async function* itemsIn<Item>(stream: ReadableStream<Item>): AsyncGenerator<Item> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // Cancelling a stream that has failed only repeats its error.
    reader.cancel().catch(() => {});
  }
}

export const streamOf = (chunks: AsyncGenerator<Uint8Array>) =>
  new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value as Uint8Array<ArrayBuffer>);
    },
    cancel: async () => void (await chunks.return(undefined)),
  });

/** Passes chunks on. `checkSize` hears each new byte count, and stops them by throwing. */
export async function* counting(chunks: Chunks, checkSize: (byteCount: number) => void) {
  let byteCount = 0;
  for await (const chunk of chunks) {
    checkSize((byteCount += chunk.length));
    yield chunk;
  }
}

export async function collect(chunks: Chunks): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  if (all.length === 1) return all[0];

  const bytes = new Uint8Array(all.reduce((byteCount, { length }) => byteCount + length, 0));
  let offset = 0;
  for (const chunk of all) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
