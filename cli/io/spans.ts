/** Bytes that may be too many for memory, and that every thread must be able to read. */
import { appendFileSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "es-toolkit";
import type { Store } from "../../engine/input/archive.ts";
import type { FileSpan } from "../../engine/input/batch.ts";
import { systemError } from "../errors.ts";

/** Past this, what is stored goes to a temporary file. */
const IN_MEMORY_BYTES = 16 * 2 ** 20;

/** Any thread can read a descriptor. It stays open, so the file may be replaced or removed meanwhile. */
export function readSpan({ descriptor, start, size }: FileSpan): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(size);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, size, start));
}

export function wholeFile(path: string | Buffer): FileSpan {
  const descriptor = openSync(path, "r");
  return { descriptor, start: 0, size: fstatSync(descriptor).size };
}

/** It loses its name at once, so nobody else can read it, and nothing is left of it however the command ends. */
const temporaryFile = once(() => {
  const path = join(tmpdir(), `signalbox-${randomUUID()}`);
  const descriptor = openSync(path, "ax+", 0o600);
  unlinkSync(path);
  return descriptor;
});

function onTemporaryFile<Result>(use: (descriptor: number) => Result): Result {
  try {
    return use(temporaryFile());
  } catch (error) {
    throw systemError(error, `unpack into ${tmpdir()}`, "Make room there, or set TMPDIR to another folder.");
  }
}

let memoryLeft = IN_MEMORY_BYTES;

/** One `put` at a time. */
export const STORE: Store = {
  read: (span) => Promise.resolve(readSpan(span as FileSpan)),
  async put(chunks) {
    const held: Uint8Array[] = [];
    let span: FileSpan | undefined;
    for await (const chunk of chunks) {
      held.push(chunk);
      if ((memoryLeft -= chunk.length) >= 0) continue;
      onTemporaryFile((descriptor) => {
        span ??= { descriptor, start: fstatSync(descriptor).size, size: 0 };
        for (const part of held.splice(0)) {
          appendFileSync(descriptor, part);
          span.size += part.length;
        }
      });
    }
    return span ?? new Blob(held as Uint8Array<ArrayBuffer>[]);
  },
};
