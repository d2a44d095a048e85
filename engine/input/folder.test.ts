import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { shortFile } from "../testing/subjects.ts";
import { episodesAmong, isLitter, sharedFolder } from "./folder.ts";

const REPLAY = await shortFile("flatland");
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

test("files of one name are told apart by their folders, or else get no label", async () => {
  const index = ["a", "b"].map((run) => ({
    local_path: `/runs/${run}/replay`,
    participants: [{ position: 0, label: run }],
  }));
  const found = await among({
    "a/replay": "",
    "b/replay": "",
    "c/replay": "",
    "index.json": JSON.stringify(index),
  });
  expect(found.map(({ labels }) => labels?.[0])).toEqual(["a", "b", undefined]);
});

test("an index finds a file whose accents macOS has spelled apart", async () => {
  const index = [{ local_path: "\u00e9.replay", participants: [{ position: 0, label: "flow:v1" }] }];
  const [{ labels }] = await among({ "e\u0301.replay": "", "index.json": JSON.stringify(index) });
  expect(labels[0]).toBe("flow:v1");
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

test("an index with no participants labels nobody, and says so", async () => {
  const newer = [
    { episode_request_id: "ereq_1", local_path: "/r/ereq_1.replay", policy_version_ids: ["a", "b"] },
  ];
  const found = await among({
    "ereq_1.replay": "",
    "ereq_2.replay": "",
    "index.json": JSON.stringify(newer),
  });
  expect(found).toEqual([{ name: "ereq_1.replay", unlabelled: true }, { name: "ereq_2.replay" }]);
});

test("a policy's log is its replay's companion, also in a folder that was gzipped", async () => {
  const log = '{"signalbox":"policy-log","version":1}\n';
  const index = JSON.stringify([
    { local_path: "b.replay", participants: [{ position: 0, label: "flow:v1" }] },
  ]);
  const found = await among({
    "a.replay": REPLAY,
    "a.replay.log": log,
    "b.replay.gz": gzipSync(REPLAY),
    "b.replay.log": log,
    "c.replay.log.gz": gzipSync(log),
    "index.json.gz": gzipSync(index),
  });
  expect(found).toEqual([
    { name: "a.replay", log: { name: "a.replay.log" } },
    { name: "b.replay.gz", log: { name: "b.replay.log" }, labels: ["flow:v1", null, null, null] },
  ]);
});
