import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { shortFile } from "../testing/subjects.ts";
import { isArchive, unpack } from "./archive.ts";
import { episodesAmong, isLitter, sharedFolder } from "./folder.ts";

const REPLAY = await shortFile("flatland");
/** A zip cannot claim more than about a thousand times what it holds. */
const NOISE = Buffer.concat(
  Array.from({ length: 2100 }, (_, index) => createHash("sha512").update(`${index}`).digest()),
);
const among = (files) =>
  episodesAmong(
    Object.keys(files).map((name) => ({ name })),
    async ({ name }) => Buffer.from(files[name]),
  );

test("hidden files are litter", () => {
  const kept = ["a.replay", "round/replay", "./a", "../a", "index.json"];
  const litter = [".DS_Store", "round/.git/HEAD", "a\\._b", "__MACOSX/a"];
  expect([...kept, ...litter].filter(isLitter)).toEqual(litter);
});

test("companion files are passed over, but no replay is, whole or damaged, under any name", async () => {
  const episodes = {
    "xp/aa/artifact.bin": gzipSync(REPLAY),
    "xp/dd/ereq_2.replay": "",
    "run/replay": REPLAY,
    "logs/kept": REPLAY.subarray(0, 500),
    "other/results.json": REPLAY,
    "notes.txt": "Not known to be a companion, so it is reported.",
  };
  const companions = [
    ...["manifest.jsonl", "aa/download.json", "bb/download.json", "bb/scores.txt", "dd/download.json"].map(
      (name) => `xp/${name}`,
    ),
    ...[
      "config.json",
      "results.json",
      "player_failure.json",
      "logs/game.stdout",
      "logs/replay-server.txt",
      "index.json",
    ].map((name) => `run/${name}`),
  ];
  const found = await among({ ...episodes, ...Object.fromEntries(companions.map((name) => [name, "{}"])) });
  expect(found.map(({ name }) => name)).toEqual(Object.keys(episodes));
});

test("the nearest index labels seats by position, and matches files by name", async () => {
  const index = (label) =>
    JSON.stringify([
      "odd",
      {
        local_path: "C:\\Users\\ann\\ereq_1.replay",
        participants: [
          { position: 2, label },
          { position: 0, policy_name: "fill", version: 3 },
        ],
      },
      { episode_request_id: "ereq_2", local_path: null, participants: [null, { position: "1", label }] },
    ]);
  const found = await among({
    "a/ereq_1.replay": "",
    "a/index.json": index("flow:v1"),
    "b/deep/ereq_2.replay.gz": "",
    "b/ereq_3.replay": "",
    "b/index.json": `\ufeff${index("flow:v2")}`,
    "c/ereq_1.replay": "",
    "c/index.json": "[{",
  });
  expect(found.map(({ labels }) => labels)).toEqual([
    ["fill:v3", null, "flow:v1", null],
    [null, "flow:v2", null, null],
    undefined,
    undefined,
    undefined,
  ]);
  expect(found.filter(({ problem }) => problem).map(({ name }) => name)).toEqual(["c/index.json"]);
});

test("the shared folder ends at a separator", () => {
  expect([["a/bc/1", "a/bd/2"], ["a/1"], ["a/1", "b"], ["/a", "/b"], []].map(sharedFolder)).toEqual([
    "a/",
    "a/",
    "",
    "/",
    "",
  ]);
});

async function membersOf(archive) {
  const members = {};
  for await (const { name, bytes } of unpack(archive)) members[name] = Buffer.from(bytes).toString("base64");
  return members;
}

const tar = (files) =>
  packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));

describe.each([
  ["zip", (files) => zipSync(files, { level: 1 })],
  ["tar", tar],
  ["tar.gz", async (files) => gzipSync(await tar(files), { level: 1 })],
])("a %s", (_, pack) => {
  const long = `round/${"f".repeat(64)}/${"ü".repeat(30)}.replay`;

  test("gives its files, by their whole names and without litter", async () => {
    const archive = await pack({ [long]: REPLAY, "./empty": new Uint8Array(), "__MACOSX/a": REPLAY });
    expect(isArchive(archive.subarray(0, 4096))).toBe(true);
    expect(await membersOf(archive)).toEqual({ [long]: Buffer.from(REPLAY).toString("base64"), empty: "" });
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
  [9, 2 ** 27, /1 GiB/],
])("a zip of %i files of %i bytes is refused on its word", async (count, size, limit) => {
  const zip = Buffer.from(
    zipSync(Object.fromEntries(Array.from({ length: count }, (_, name) => [name, NOISE]))),
  );
  for (let at = 0; (at = zip.indexOf("PK\x01\x02", at + 1)) > 0;) zip.writeUInt32LE(size, at + 24);
  await expect(membersOf(zip)).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringMatching(limit),
  });
});
