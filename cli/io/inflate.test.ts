import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../engine/core/limits.ts";
import { inflate } from "../../engine/input/inflate.ts";
import { ODD_PACKINGS } from "../../engine/testing/packings.ts";
import { shortFile } from "../../engine/testing/subjects.ts";
import { inflatedAtOnce } from "./inflate.ts";

const outcome = (bytes) =>
  inflate(bytes).then(
    (plain) => Buffer.from(plain).toString("hex"),
    ({ code }) => code,
  );

test.each([gzipSync, deflateSync])("an ordinary replay is inflated", async (pack) => {
  const file = await shortFile("flatland");
  expect(Buffer.from(file).equals(inflatedAtOnce(pack(file)))).toBe(true);
});

test("the engine makes the same of an odd or large file as it would have", async () => {
  const file = await shortFile("gridlock");
  const fiveLayers = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), file);
  const large = gzipSync(Buffer.alloc(17 * 2 ** 20));
  expect(inflatedAtOnce(large)).toBe(large);
  for (const bytes of [fiveLayers, ...Object.values(ODD_PACKINGS).map((pack) => pack(file))])
    expect(await outcome(inflatedAtOnce(bytes))).toBe(await outcome(bytes));
});

test("a file that is past the limit as stored is left for the engine to refuse", async () => {
  const padded = Buffer.concat([gzipSync(await shortFile("flatland"))], MAX_FILE_BYTES + 1);
  expect(inflatedAtOnce(padded) === padded).toBe(true);
});

test("the engine makes the same of joined, padded and cut streams as it would have", async () => {
  const stream = fc
    .tuple(fc.constantFrom(gzipSync, deflateSync), fc.string())
    .map(([pack, text]) => pack(text));
  const rest = fc.array(fc.oneof(stream, fc.uint8Array(), fc.constant(Buffer.alloc(9))), { maxLength: 3 });
  const agrees = async (first, others, cut) => {
    const whole = Buffer.concat([first, ...others]);
    const bytes = whole.subarray(0, Math.max(2, whole.length - cut));
    expect(await outcome(inflatedAtOnce(bytes))).toBe(await outcome(bytes));
  };
  await fc.assert(fc.asyncProperty(stream, rest, fc.nat(12), agrees), { seed: 16, numRuns: 300 });
});
