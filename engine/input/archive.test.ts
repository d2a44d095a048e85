import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../core/limits.ts";
import { shortFile } from "../testing/subjects.ts";
import { fileOrArchive, filesInArchive, isArchive, unpack } from "./archive.ts";
import { bytesOf } from "./batch.ts";

const REPLAY = await shortFile("flatland");
const ONE = Uint8Array.of(1);
const base64 = (bytes) => Buffer.from(bytes).toString("base64");

async function membersOf(archive) {
  const members = {};
  for await (const { name, bytes } of unpack(archive)) members[name] = base64(bytes);
  return members;
}

const tar = (files) =>
  packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));

describe.each([
  ["zip", (files) => zipSync(files, { level: 1 })],
  ["zip with no compression", (files) => zipSync(files, { level: 0 })],
  ["tar", tar],
  ["tar.gz", async (files) => gzipSync(await tar(files), { level: 1 })],
])("a %s", (_, pack) => {
  const long = `round/${"f".repeat(64)}/${"ü".repeat(30)}.replay`;

  test("gives its files, by their whole names and without litter", async () => {
    const archive = await pack({ [long]: REPLAY, "./empty": new Uint8Array(), "__MACOSX/a": REPLAY });
    expect(isArchive(archive.subarray(0, 4096))).toBe(true);
    expect(await membersOf(archive)).toEqual({ [long]: base64(REPLAY), empty: "" });
  });

  test("of a hidden folder gives what is not hidden in it", async () => {
    const names = [".runs/a", ".runs/b/c", ".runs/.git/HEAD", ".DS_Store", "__MACOSX/.runs/._a"];
    const archive = await pack(Object.fromEntries(names.map((name) => [name, ONE])));
    expect(Object.keys(await membersOf(archive))).toEqual([".runs/a", ".runs/b/c"]);
  });

  test("lists files that can be read later, after crossing to a thread", async () => {
    const files = await filesInArchive("r", new Blob([await pack({ b: ONE, a: REPLAY })]));
    const read = await Promise.all(
      structuredClone(files).map(async (file) => [file.name, base64(await bytesOf(file))]),
    );
    expect(read).toEqual([
      ["r/a", base64(REPLAY)],
      ["r/b", base64(ONE)],
    ]);
  });

  test("that is cut off is refused, and never passes for a smaller folder", async () => {
    const archive = await pack({ a: REPLAY, b: REPLAY });
    await expect(membersOf(archive.subarray(0, archive.length * 0.7))).rejects.toMatchObject({
      code: "truncated",
    });
  });
});

test("a replay is no archive, compressed or not", () => {
  expect(
    [REPLAY, gzipSync(REPLAY), gzipSync(REPLAY).subarray(0, 30), new Uint8Array()].filter(isArchive),
  ).toEqual([]);
});

test.each([
  [1, 2 ** 27 + 1, /128 MiB/],
  [65, 2 ** 27, /8 GiB/],
])("a zip of %i files of %i bytes is refused on its word", async (count, size, limit) => {
  const zip = Buffer.from(
    zipSync(Object.fromEntries(Array.from({ length: count }, (_, name) => [name, REPLAY.subarray(0, 100)]))),
  );
  for (let at = 0; (at = zip.indexOf("PK\x01\x02", at + 1)) > 0;) zip.writeUInt32LE(size, at + 24);
  await expect(membersOf(zip)).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringMatching(limit),
  });
});

describe("a zip", () => {
  test.each([0, 1])(
    "at level %i is refused or read rightly, whichever byte of a file is damaged",
    async (level) => {
      const index = Buffer.from('[{"label":"flow:v2"}]');
      const zip = zipSync({ "index.json": index }, { level });
      let refusals = 0;
      for (let at = 4; at < Buffer.from(zip).indexOf("PK\x01\x02"); at++) {
        const members = await membersOf(zip.with(at, zip[at] ^ 1)).catch(({ code }) => code);
        if (members === "truncated") refusals++;
        else expect(members).toEqual({ "index.json": base64(index) });
      }
      expect(refusals).toBeGreaterThanOrEqual(index.length);
    },
  );

  test.each([0xfffe, 0xffff, 0x10000])("gives a stored file of %i bytes", async (size) => {
    const file = Buffer.alloc(size, "abc");
    expect(await membersOf(zipSync({ file }, { level: 0 }))).toEqual({ file: base64(file) });
  });

  test("has UTF-8 names even if it does not say so, as from macOS or zip -r", async () => {
    const zip = Buffer.from(zipSync({ "été/試合": ONE }));
    zip[7] = zip[zip.indexOf("PK\x01\x02") + 9] = 0;
    expect(Object.keys(await membersOf(zip))).toEqual(["été/試合"]);
  });

  test("passes over a symbolic link, as a tar does", async () => {
    const link = [Buffer.from("a"), { os: 3, attrs: 0o120777 << 16 }];
    expect(Object.keys(await membersOf(zipSync({ a: ONE, latest: link })))).toEqual(["a"]);
  });

  test("that is encrypted says so", async () => {
    const zip = Buffer.from(zipSync({ a: ONE }));
    zip[zip.indexOf("PK\x01\x02") + 8] |= 1;
    await expect(membersOf(zip)).rejects.toThrow(/encrypted/);
  });
});

describe("a tar", () => {
  const padded = (bytes, record) => Buffer.concat([bytes], Math.ceil(bytes.length / record) * record);
  const file = Buffer.alloc(20_000, "x").fill(0, 5000);
  const MEMBER_BYTES = 512 + padded(file, 512).length;

  test.each([512, 10_240, 65_536])("may be padded to records of %i bytes", async (record) => {
    for (const last of [file, new Uint8Array(), new Uint8Array(30_000)])
      expect(Object.keys(await membersOf(padded(await tar({ file, last }), record)))).toEqual([
        "file",
        "last",
      ]);
  });

  test.each([1, 2, 3])("that ends after %i files of 4, or has zeros from there, is refused", async (kept) => {
    const whole = padded(await tar({ a: file, b: file, c: file, d: file }), 10_240);
    const at = kept * MEMBER_BYTES;
    const hole = Buffer.from(whole).fill(0, at, at + 2048);
    for (const damaged of [whole.subarray(0, at), Buffer.from(whole).fill(0, at), hole])
      await expect(membersOf(damaged)).rejects.toMatchObject({ code: "truncated" });
  });

  test("gives a hard link its file's bytes", async () => {
    const archive = await packTar([
      { header: { name: "old/a", size: 1 }, body: ONE },
      { header: { name: "new/a", size: 0, type: "link", linkname: "old/a" } },
    ]);
    expect(await membersOf(archive)).toEqual({ "old/a": base64(ONE), "new/a": base64(ONE) });
  });
});

test("a stream may pass a replay's limit only if it is an archive", async () => {
  const zeros = new Uint8Array(2 ** 20);
  const drain = async (head) => {
    for await (const chunk of fileOrArchive([head, ...Array(MAX_FILE_BYTES / zeros.length).fill(zeros)]))
      void chunk;
  };
  await expect(drain(zipSync({ a: ONE }))).resolves.toBeUndefined();
  await expect(drain(REPLAY)).rejects.toMatchObject({ code: "too-large" });
});
