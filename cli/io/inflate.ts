/** Importing this makes Node's own zlib the inflater. Its web streams take longer than an episode takes to play. */
import { pipeline } from "node:stream";
import { createGunzip, createInflate, gunzipSync, inflateSync } from "node:zlib";
import { attempt, noop } from "es-toolkit";
import { setInflater } from "../../engine/input/inflate.ts";
import { chunksOf } from "../../engine/input/streams.ts";

/** Far more than a real replay holds. Up to this, one call is quicker than a stream. */
const AT_ONCE_BYTES = 16 * 2 ** 20;
/** Most replays fit in one. */
const OUTPUT_BYTES = 2 ** 19;

setInflater(async function* (source, format) {
  const [atOnce, createStream] =
    format === "gzip" ? [gunzipSync, createGunzip] : [inflateSync, createInflate];
  if (source.size <= AT_ONCE_BYTES) {
    const bytes = await source.read(0, source.size);
    const [, plain] = attempt(() =>
      atOnce(bytes, { maxOutputLength: AT_ONCE_BYTES, chunkSize: OUTPUT_BYTES }),
    );
    if (plain) {
      yield plain;
      return;
    }
  }
  yield* pipeline(chunksOf(source, OUTPUT_BYTES), createStream({ chunkSize: OUTPUT_BYTES }), noop);
});
