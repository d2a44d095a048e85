import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { GAMES } from "../games/index.ts";
import { editJson, hashesOf, shortFile } from "../testing/subjects.ts";
import { ODD_PACKINGS, utf16 } from "../testing/packings.ts";
import { MAX_FILE_BYTES } from "../core/limits.ts";
import { numeral } from "../text/prose.ts";
import { openReplay } from "../open.ts";
import { readEpisode } from "./read.ts";

const refusal = (content) =>
  readEpisode(Buffer.from(content)).then(
    () => expect.unreachable("The file was accepted."),
    (error) => error,
  );

async function expectSameEpisode(variant, clean) {
  const [opened, expected] = [await openReplay(variant), await openReplay(clean)];
  expect([opened.status, opened.outcome, opened.ledger]).toEqual([
    "verified",
    expected.outcome,
    expected.ledger,
  ]);
  expect(hashesOf(opened)).toEqual(hashesOf(expected));
}

describe.each(GAMES)("a $id file", ({ id }) => {
  test.each([
    ["gzip", gzipSync],
    ["zlib", deflateSync],
    ["zlib with a small window", (bytes) => deflateSync(bytes, { windowBits: 9, level: 1 })],
    ["gzip twice", (bytes) => gzipSync(gzipSync(bytes))],
    ...Object.entries(ODD_PACKINGS),
    ["an ArrayBuffer", (bytes) => new Uint8Array(bytes).buffer],
    [
      "a view into a larger buffer",
      (bytes) => Buffer.concat([Buffer.from("abc"), bytes, Buffer.from("x")]).subarray(3, -1),
    ],
  ])("is the same episode as %s", async (_, store) => {
    const file = await shortFile(id);
    await expectSameEpisode(store(file), file);
  });

  test("is called damaged if a checksum fails, in any member", async () => {
    for (const pack of [gzipSync, deflateSync, ODD_PACKINGS["gzip in several members"]]) {
      const packed = pack(await shortFile(id));
      packed[packed.length - (pack === deflateSync ? 1 : 5)] ^= 1;
      expect((await refusal(packed)).message).toMatch(/damaged/);
    }
  });

  test("is called cut off wherever it is cut, compressed or not", async () => {
    const file = await shortFile(id);
    for (const whole of [file, gzipSync(file), deflateSync(file)]) {
      for (const length of [2, 7, 12, 40, 300, whole.length >> 1, whole.length - 1]) {
        expect(await refusal(whole.subarray(0, length)), `at ${length}`).toMatchObject({ code: "truncated" });
      }
    }
  });
});

describe("Gridlock JSON", () => {
  const sortKeys = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;

  test.each([
    ["pretty-printed", (file) => JSON.stringify(file, null, 4)],
    ["key-sorted", (file) => JSON.stringify(file, sortKeys)],
    ["given CRLF", (file) => `\r\n${JSON.stringify(file, sortKeys, 2).replaceAll("\n", "\r\n")}\r\n`],
    ["saved as UTF-16", (file) => utf16(`${JSON.stringify(file, sortKeys, 2)}\r\n`)],
    ["saved as big-endian UTF-16", (file) => utf16(JSON.stringify(file)).swap16()],
    ["given a BOM", (file) => `\uFEFF${JSON.stringify(file)}`],
    [
      "given extra keys",
      (file) => JSON.stringify({ about: { seed: 1, text: "x".repeat(100_000) }, ...file }),
    ],
    [
      "stripped of events and results",
      (file) => JSON.stringify({ ...file, events: undefined, results: undefined }),
    ],
  ])("is the same episode when %s", async (_, save) => {
    const file = await shortFile("gridlock");
    await expectSameEpisode(Buffer.from(save(JSON.parse(Buffer.from(file)))), file);
  });

  test.each([
    [{ protocol: "gridlock.replay.v2" }, "newer-version"],
    [{ format_version: 2 }, "newer-version"],
    [{ game_version: "2" }, "newer-version"],
    [{ protocol: "harbour.replay.v1" }, "other-game"],
  ])("with %o is refused as %s", async (change, code) => {
    const file = editJson(await shortFile("gridlock"), (file) => Object.assign(file, change));
    expect(await refusal(file)).toMatchObject({ code });
  });

  test("with a character missing or added is not called cut off, and the line is named", async () => {
    const text = JSON.stringify(JSON.parse(Buffer.from(await shortFile("gridlock"))), null, 1);
    const line = text.slice(0, text.indexOf('"plans"')).split("\n").length;
    for (const slip of ['"plans: [', 'plans": [', '"plans" [', '"plans": [,']) {
      expect(await refusal(text.replace('"plans": [', slip)), slip).toMatchObject({
        code: "malformed",
        message: expect.stringContaining(`line ${numeral(line)},`),
      });
    }
    for (const spoilt of [`${text}}`, `${text} 7`, text.replace(/\s*}$/, ",}")]) {
      expect(await refusal(spoilt)).toMatchObject({ code: "malformed" });
    }
  });

  test("is called cut off inside any kind of token, whatever fills the rest", async () => {
    const text = '{"protocol":"gridlock.replay.v1", "a":[true,null,-1.5e+3,"x\\n\\u00e9",{"b":{}}]}';
    for (let length = text.indexOf(","); length < text.length; length++) {
      for (const filling of ["", "\r\n", "\0".repeat(99)]) {
        const cut = text.slice(0, length);
        expect(await refusal(cut + filling), cut).toMatchObject({ code: "truncated" });
      }
    }
  });

  test("is told from its own results", async () => {
    const { results } = JSON.parse(Buffer.from(await shortFile("gridlock")));
    expect((await refusal(JSON.stringify(results))).message).toMatch(/results file/);
  });
});

test.each([
  ["", "empty", /empty/],
  [" \r\n", "empty", /empty/],
  ["COWLDCTF\u0001\u0000", "other-game", /another game/],
  ["COWLDFLT\u0002\u0000\u0008\u0000\u0000\u0000flatland", "newer-version", /Signalbox/],
  ['{"protocol":"harbour.replay.v1","seed":1}', "other-game", /game/],
  ['{"names":["a"],"scores":[15195],"network":"main_a"}', "not-a-replay", /results file/],
  ['[{"episode_request_id":"ereq_1","scores":[1]}]', "not-a-replay", /index/],
  ["\n<!DOCTYPE html><title>Sign in</title>", "not-a-replay", /HTML/],
  ['<html><script id="signalbox-replay">', "not-a-replay", /page of Signalbox's own/],
  ["<html><body>502</body></html>", "not-a-replay", /HTML/],
  ['<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', "not-a-replay", /XML.*denied/],
  ['<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>', "not-a-replay", /XML/],
  ['{"detail":"Not authenticated"}', "not-a-replay", /error message/],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "not-a-replay", /git lfs pull/],
  ['```json\n{"protocol":"gridlock.replay.v1"}\n```', "malformed", /in front of its JSON/],
  ["BZh91AY&SY", "not-a-replay", /only zip, tar and gzip/],
  [Uint8Array.of(0xfd, 0x37, 0x7a, 0x58, 0x5a, 0), "not-a-replay", /only zip, tar and gzip/],
  ["PK\u0003\u0004", "not-a-replay", /archive/],
  [utf16("COWLDFLT\u0001\u0000"), "malformed", /UTF-16/],
  [utf16("\u001f\u00ef\u0008"), "malformed", /UTF-16/],
  [utf16('{"scores":[1]}\r\n'), "not-a-replay", /results file/],
  ["https://example.test/a.replay\n", "not-a-replay", /address/],
  ["{}", "not-a-replay", /JSON file is not a replay/],
  ["Dear team,", "not-a-replay", /not a replay/],
])("%j is named for what it is", async (content, code, message) => {
  for (const bytes of [content, gzipSync(content)]) {
    expect(await refusal(bytes)).toMatchObject({
      name: "InputError",
      code,
      message: expect.stringMatching(message),
    });
  }
});

describe("limits", () => {
  test("a file past the limit is refused", async () => {
    await expect(readEpisode(new Uint8Array(MAX_FILE_BYTES + 1))).rejects.toMatchObject({
      code: "too-large",
    });
  });

  test("64 GiB of zeros is refused part of the way through inflating", async () => {
    const member = gzipSync(Buffer.alloc(2 ** 24));
    expect(await refusal(Buffer.concat(Array(4096).fill(member)))).toMatchObject({ code: "too-large" });
  });

  test("layers of compression are counted", async () => {
    const nested = Array(5)
      .fill(0)
      .reduce((bytes) => gzipSync(bytes), await shortFile("gridlock"));
    expect(await refusal(nested)).toMatchObject({ code: "too-large" });
  });
});
