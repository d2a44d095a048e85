import { createTarDecoder } from "modern-tar";
import { itemsIn, streamOf, type Chunks } from "./streams.ts";

const BLOCK_BYTES = 512;
/** A tar ends in two empty blocks, and is then padded to a whole record, which is of this size unless asked otherwise. */
const END_BYTES = 2 * BLOCK_BYTES;
const RECORD_BYTES = 20 * BLOCK_BYTES;

/** Counts what passes through, and how much of it at the end is zeros. */
class Counter {
  bytes = 0;
  lastZeros = 0;

  async *of(chunks: Chunks): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      const zeros = chunk.length - 1 - chunk.findLastIndex((byte) => byte !== 0);
      this.lastZeros = zeros + (zeros === chunk.length ? this.lastZeros : 0);
      this.bytes += chunk.length;
      yield chunk;
    }
  }
}

interface TarFile {
  name: string;
  size: number;
  /** It must be read to its end, or not at all, before the next file is asked for. */
  body: Chunks;
  /** The earlier file that it is a hard link to. */
  sameAs?: string;
}

/** Throws if the tar is damaged or cut off, even between two files, and even if zeros fill the place of the rest. */
export async function* filesInTar(tar: Chunks): AsyncGenerator<TarFile> {
  const whole = new Counter();
  let last = new Counter();
  const entries = streamOf(whole.of(tar)).pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body: stream } of itemsIn(entries)) {
    const { name, size, type, linkname } = header;
    last = new Counter();
    const body = last.of(itemsIn(stream));
    if (type === "file") yield { name, size, body };
    if (type === "link") yield { name, size, body, sameAs: linkname };
    while (!(await body.next()).done);
  }

  const afterLast = whole.lastZeros - last.lastZeros - (-last.bytes & (BLOCK_BYTES - 1));
  // Records of another size are nearly always a power of two.
  const record =
    whole.bytes % RECORD_BYTES === 0 ? RECORD_BYTES : Math.max(RECORD_BYTES, whole.bytes & -whole.bytes);
  if (afterLast < END_BYTES || afterLast >= END_BYTES + record)
    throw new Error("The tar does not end as one does.");
}
