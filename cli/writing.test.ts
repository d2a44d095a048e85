import { chmodSync, existsSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { useCommand } from "./testing/command.ts";

const { path, put, run, shell } = useCommand();
const PLAY = "play gridlock --set episodeTicks=480 --set fleetSize=12";
const MINE = "--seats mine.mjs,beeline,beeline,beeline";
const POLICY = `import { writeFileSync } from "node:fs";
  export default () => (writeFileSync("asked", ""), { dispatch: 5 });`;

/** Every file in and below a folder, hidden ones too, with its text. */
const contents = (folder) =>
  readdirSync(path(folder), { recursive: true })
    .filter((name) => statSync(path(`${folder}/${name}`)).isFile())
    .map((name) => [name, readFileSync(path(`${folder}/${name}`), "latin1")]);

describe("every command that writes", () => {
  test.each([
    ["play", `${PLAY} ${MINE} --seed 1`, "out"],
    ["seeds", `${PLAY} ${MINE} --seeds 1-2`, "."],
    ["whatif", "whatif rail --policy 6-:Alpha=mine.mjs 1-:Beta=timetable", "out"],
    ["folder", "whatif city --player Carbon --policy 1-:me=mine.mjs", "."],
    ["fix", "fix rail", "out"],
    ["export", "export rail", "out"],
  ])("%s runs twice, and on a full disk fails with the old files intact", async (folder, line, name) => {
    put("mine.mjs", POLICY);
    put(`${folder}/.keep`, "");
    const command = `signalbox ${line} -o ${folder}/${name}`;
    await shell(`${command}; ${command}`);
    const before = contents(folder);
    await expect(shell(`ulimit -f 1; ${command}`)).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^(?![^]*Wrote)[^]*Cannot write .* Make room/),
    });
    expect(contents(folder)).toEqual(before);
  });

  test("fails if standard output is a file on a full disk", async () => {
    await expect(shell(`ulimit -f 1; signalbox ${PLAY} --seed 1 -o - > stump`)).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining("not whole"),
    });
  });
});

test("an input is never overwritten, under any name, even by force", async () => {
  put("runs/v1/city", readFileSync(path("city")));
  put("runs/v1/v1/city", readFileSync(path("city")));
  put("runs/mine.mjs", POLICY);
  linkSync(path("runs/v1/city"), path("runs/alias"));
  put("runs/packed.gz", readFileSync(path("city")));
  put("runs/packed.log", '{"signalbox":"policy-log","version":1}\n');
  const before = contents("runs");
  for (const line of [
    "whatif runs/packed.gz --edit 1:Carbon.dispatch=5 -o runs/packed",
    "export runs/v1/city -o runs/alias",
    "whatif runs/v1 --player Carbon --edit 1:me.dispatch=5 -o runs",
    "whatif city --reply 1:Carbon=runs/mine.mjs -o runs/mine.mjs",
    `${PLAY} --seed 1 --seats v2=runs/mine.mjs,beeline,beeline,beeline -o runs/mine.mjs`,
  ]) {
    const refusal = { code: 2, err: expect.stringContaining("never overwritten") };
    expect(await run(`${line} --force`), line).toMatchObject(refusal);
  }
  expect(contents("runs")).toEqual(before);
});

test("a bad output or a whole batch is refused before its policy is asked anything", async () => {
  put("early.mjs", POLICY.replace('"asked"', '"asked early"'));
  put("paid/seed-3.replay", readFileSync(path("rail")));
  put("mixed/a", readFileSync(path("city")));
  put("mixed/seed-3.replay", readFileSync(path("city")));
  put("mixed/z", readFileSync(path("rail")));
  put("mixed/index.json", JSON.stringify(["a", "z"].map((name) => labelled(name))));
  symlinkSync("mixed", path("alias"));
  symlinkSync("unmade/file", path("astray"));
  const before = contents("paid");
  for (const [line, reason] of [
    [`${PLAY} --seats early.mjs --seed 1 -o unmade/`, "is a folder"],
    [`${PLAY} --seats early.mjs --seed 1 -o astray`, "no such file"],
    [[...`${PLAY} --seats early.mjs --seeds 1-2 -o`.split(" "), ""], "is no folder"],
    ["whatif mixed --player ann --policy 1:me=early.mjs -o alias/tried", "in the folder that is read"],
    [`${PLAY} --seats early.mjs,beeline,beeline,beeline --seeds 1-3 -o paid`, "is a played Flatland episode"],
    ["whatif mixed --player Carbon --policy 1-:me=early.mjs -o paid", "would put a Gridlock what-if"],
    ["whatif mixed --player ann --policy 1:me=early.mjs 2:me=beeline", 'no baseline "beeline"'],
  ])
    expect(await run(line), String(line)).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
  expect([contents("paid"), existsSync(path("asked early"))]).toEqual([before, false]);
});

const labelled = (name) => ({ local_path: name, participants: [{ position: 0, label: "ann" }] });

test("--force replaces another's file through a link, and keeps its mode", async () => {
  put("private", "notes");
  chmodSync(path("private"), 0o600);
  symlinkSync("private", path("link"));
  expect((await run("export rail -o link --force")).code).toBe(0);
  expect(readFileSync(path("private"), "utf8")).toContain("signalbox-replay");
  expect(statSync(path("private")).mode & 0o777).toBe(0o600);
});
