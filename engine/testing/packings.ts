import { deflateSync, gzipSync } from "node:zlib";

/** Text as PowerShell's `>` saves it. */
export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

const inMembers = (bytes, at) =>
  Buffer.concat([gzipSync(bytes.subarray(0, at)), gzipSync(bytes.subarray(at))]);

/** A first member of exactly 32 KiB, which is how much is inflated at a time. A comment in its header fills it. */
function endingWithAChunk(bytes) {
  const first = gzipSync(bytes.subarray(0, 100));
  first[3] |= 0x10;
  const comment = Buffer.from(`${"x".repeat(2 ** 15 - first.length - 1)}\0`);
  return Buffer.concat([
    first.subarray(0, 10),
    comment,
    first.subarray(10),
    inMembers(bytes.subarray(100), 100),
  ]);
}

/** What zlib's own tools open, and a browser's own inflater does not. */
export const ODD_PACKINGS = {
  "gzip in several members": (bytes) => inMembers(bytes, bytes.length >> 1),
  "gzip whose first member ends with a chunk": endingWithAChunk,
  "gzip padded with zeros": (bytes) => Buffer.concat([gzipSync(bytes), Buffer.alloc(100_000)]),
  "gzip with a line end": (bytes) => Buffer.concat([gzipSync(bytes), Buffer.from("\r\n")]),
  "zlib with a line end": (bytes) => Buffer.concat([deflateSync(bytes), Buffer.from("\n")]),
};
