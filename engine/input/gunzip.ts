/** zlib in JavaScript, for what a platform's inflater cannot do. From cold it is several times slower. */
import {
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
} from "pako";
import { InputError } from "../core/errors.ts";
import { CHUNK_BYTES, type Seekable } from "./streams.ts";

/** zlib's `windowBits` for the largest window, under either header. */
const GZIP_OR_ZLIB = 15 + 32;

function newStream(): ZStream {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_OR_ZLIB);
  return stream;
}

const inputOf = (input: Uint8Array) => ({ input, next_in: 0, avail_in: input.length });
const outputOf = (length: number) => ({ output: new Uint8Array(length), next_out: 0, avail_out: length });

/** The first bytes that a file holds, from its own first bytes. Where they run out or are damaged, zeros. */
export function inflatedStart(head: Uint8Array, length: number): Uint8Array {
  const stream = Object.assign(newStream(), inputOf(head), outputOf(length));
  zlibInflate(stream, Z_NO_FLUSH);
  return stream.output;
}

/** Reads each gzip member, and ignores what else follows. */
export async function* asGunzipDoes(source: Seekable): AsyncGenerator<Uint8Array> {
  const isGzipAt = async (at: number) => (await source.read(at, at + 2)).join() === "31,139";
  const stream = newStream();
  for (let fed = 0; ;) {
    if (stream.avail_in === 0) {
      Object.assign(stream, inputOf(await source.read(fed, fed + CHUNK_BYTES)));
      fed += stream.avail_in;
    }
    if (stream.avail_out === 0) Object.assign(stream, outputOf(CHUNK_BYTES));
    const from = stream.next_out;
    const status = zlibInflate(stream, Z_NO_FLUSH);
    if (status !== Z_OK && status !== Z_STREAM_END)
      throw new InputError("truncated", "This compressed file is cut off or damaged. Download it again.");
    if (stream.next_out > from) yield stream.output.subarray(from, stream.next_out);
    if (status === Z_OK) continue;
    if (!(await isGzipAt(0)) || !(await isGzipAt(fed - stream.avail_in))) return;
    zlibInflateReset(stream);
  }
}
