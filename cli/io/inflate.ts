import { gunzipSync, inflateSync } from "node:zlib";
import { attempt } from "es-toolkit";
import { compressionOf, isCompressed } from "../../engine/input/inflate.ts";

/** Far more than a real replay holds. */
const MOST_BYTES = 16 * 2 ** 20;

/**
 * Takes the gzip or zlib off an ordinary replay. The engine does that by streams, which in Node take longer than
 * a Flatland episode takes to play. Any other file is left as it is, for the engine to open or refuse.
 */
export function inflatedAtOnce<Bytes>(bytes: Bytes): Bytes | Uint8Array {
  if (!(bytes instanceof Uint8Array) || bytes.length > MOST_BYTES || !isCompressed(bytes)) return bytes;
  const inflate = compressionOf(bytes) === "gzip" ? gunzipSync : inflateSync;
  const [, plain] = attempt(() => inflate(bytes, { maxOutputLength: MOST_BYTES }));
  return plain && !isCompressed(plain) ? plain : bytes;
}
