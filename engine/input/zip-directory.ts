import { Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { InputError } from "../core/errors.ts";
import type { Seekable } from "./streams.ts";
import type { ZipEntry } from "./zip.ts";

const METHOD = { stored: 0, deflated: 8 };

export async function* filesInZip(zip: Seekable): AsyncGenerator<{ name: string; entry: ZipEntry }> {
  const reader = Object.assign(new Reader(zip), {
    size: zip.size,
    // A copy, since zip.js takes the whole buffer of what it is given.
    readUint8Array: async (start: number, length: number) =>
      new Uint8Array(await zip.read(start, start + length)),
  });
  // A name is only text here, and never a path on disk.
  for await (const file of new ZipReader(reader).getEntriesGenerator({ filenameValidation: "tolerant" })) {
    const { filename: name, offset, compressedSize, uncompressedSize, compressionMethod, crc32 = 0 } = file;
    if (file.directory || file.symlink || name.endsWith("\\")) continue;
    if (file.encrypted || !Object.values(METHOD).includes(compressionMethod)) {
      const kind = file.encrypted ? "is encrypted" : "uses a compression other than deflate";
      throw new InputError("malformed", `This zip ${kind}. Unpack it, and open the folder.`);
    }
    const deflated = compressionMethod === METHOD.deflated;
    yield { name, entry: { offset, storedSize: compressedSize, size: uncompressedSize, deflated, crc32 } };
  }
}
