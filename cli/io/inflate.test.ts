import { createHash } from "node:crypto";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../engine/core/limits.ts";
import { inflate, setInflater } from "../../engine/input/inflate.ts";
import { ODD_PACKINGS } from "../../engine/testing/packings.ts";
import { shortFile } from "../../engine/testing/subjects.ts";

async function outcomesOf(files) {
  const outcomes = [];
  for (const file of files)
    outcomes.push(
      await inflate(file).then(
        (plain) => createHash("md5").update(plain).digest("hex"),
        ({ code }) => code,
      ),
    );
  return outcomes;
}

test("the web's inflater, Node's and one that refuses everything make the same of any file", async () => {
  const replay = await shortFile("gridlock");
  const stream = fc
    .tuple(fc.constantFrom(gzipSync, deflateSync), fc.string())
    .map(([pack, text]) => pack(`"${text}`));
  const rest = fc.array(fc.oneof(stream, fc.uint8Array(), fc.constant(Buffer.alloc(9))), { maxLength: 3 });
  const joinedAndCut = fc
    .tuple(stream, rest, fc.oneof(fc.constant(0), fc.nat(30)))
    .map(([first, others, cut]) => {
      const whole = Buffer.concat([first, ...others]);
      return whole.subarray(0, Math.max(2, whole.length - cut));
    });
  const sound = [gzipSync, deflateSync, ...Object.values(ODD_PACKINGS)].map((pack) => pack(replay));
  const files = [
    replay,
    ...sound,
    Buffer.concat([gzipSync(replay)], MAX_FILE_BYTES + 1),
    [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), replay),
    gzipSync(Buffer.alloc(17 * 2 ** 20)),
    ...fc.sample(joinedAndCut, { seed: 16, numRuns: 400 }),
  ];

  const onTheWeb = await outcomesOf(files);
  expect(onTheWeb.slice(1, sound.length + 3)).toEqual([
    ...sound.map(() => onTheWeb[0]),
    "too-large",
    "too-large",
  ]);
  await import("./inflate.ts");
  expect(await outcomesOf(files)).toEqual(onTheWeb);
  const bomb = Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(2 ** 24))));
  expect(await outcomesOf([bomb])).toEqual(["too-large"]);
  setInflater(() => {
    throw new TypeError("Refused.");
  });
  expect(await outcomesOf(files)).toEqual(onTheWeb);
});
