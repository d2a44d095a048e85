import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { corpusBytes, hasCorpus } from "../engine/testing/corpus.ts";
import { fileWithPlayer } from "../engine/testing/subjects.ts";
import { useCommand } from "./testing/command.ts";

const { path, put, run, json, jsonLines } = useCommand();
const onTime = (scores) => Math.floor(scores[0] / 1000);

test("review advises one seat, and its witnesses replay through whatif", async () => {
  const { seat, scores, turns, lastChances } = await json("review rail --seat delta");
  const [{ edit, gain }] = lastChances;
  expect([seat, ...new Set(lastChances.map(({ seat }) => seat))]).toEqual([3, 3]);
  expect(onTime((await json(`whatif rail --edit ${edit}`)).result.scores)).toBe(onTime(scores) + gain);
  expect(onTime((await json(`whatif rail --edit ${turns[0].edits.join(" ")}`)).result.scores)).toBe(
    turns[0].best,
  );
}, 60_000);

test("fix --best saves a play that beats any one change, and stays under its ceiling", async () => {
  const { result, ceiling } = await json("fix rail --best -o best");
  expect((await json("verify best")).scores).toEqual(result.scores);
  expect(onTime(result.scores)).toBeGreaterThan(onTime((await json("fix rail")).result.scores));
  expect(onTime(result.scores)).toBeLessThanOrEqual(ceiling);
}, 60_000);

test("explain leads with its best lesson", async () => {
  expect((await run("explain rail")).out).toMatch(
    /^[^#]*#[^#]*## What mattered most\n\n1\. \*\*.*: \+\d+ here, about \+[\d.]+ whatever breaks down\.\*\*/,
  );
});

test("a seat can be named by its player", async () => {
  put("named", await fileWithPlayer("flow:v2"));
  expect((await json("review named --seat FLOW:V2")).seat).toBe(0);
});

test("a replay that failed its check gets no verdict", async () => {
  expect(await json("review bad")).toMatchObject({
    status: "diverged",
    turns: [],
    lessons: [],
    headline: "",
  });
});

test.each([
  ["fix city --best", /no best play/],
  ["fix rail --best --changes 2", /cannot be used with/],
  ["review rail --seat Omega", /Alpha, Beta, Gamma or Delta/],
])("`%s` is refused with its reason", async (line, reason) => {
  expect(await run(line)).toMatchObject({ code: 2, out: "", err: expect.stringMatching(reason) });
});

test.skipIf(!hasCorpus)("an index's labels hold below it, and in a link and a saved what-if", async () => {
  const participants = [0, 1, 2, 3].map((position) => ({ position, label: "flow:v1" }));
  const index = JSON.stringify([{ local_path: "swing", participants }]);
  put("labelled/below/swing", corpusBytes("gridlock", "plan-swing"));
  put("labelled/index.json", index);
  const link = (await run("link labelled/below/swing")).out.trim();
  const edit = "whatif labelled/below/swing --edit 19:Carbon=beeline";
  await run(`${edit} --edit 19-:Oxygen=beeline -o elsewhere`);

  const { margins } = await json(`review ${link}`);
  expect(margins.map(({ doubt }) => doubt)).toEqual(Array(3).fill("both ran one policy"));
  const rows = await jsonLines(`report labelled/below ${link} elsewhere`);
  const oxygen = rows[0].aliases.indexOf("Oxygen");
  const labels = Array(4).fill("flow:v1");
  expect(rows.map(({ players }) => players)).toEqual([labels, labels, labels]);
  expect(rows[2].policies).toEqual(labels.with(oxygen, "beeline"));

  expect((await run(`${edit} -o labelled/index.json --force`)).err).toContain("is an input");
  expect(readFileSync(path("labelled/index.json"), "utf8")).toBe(index);
});

test("explain gives one seat's lessons, and says whose they are", async () => {
  const { out } = await run("explain rail --seat delta");
  expect(out).toContain("## What mattered most, with lessons for Delta alone");
  const trains = out.match(/(?<=\d-?:T)\d\d(?==)/g).map(Number);
  expect(Math.min(...trains)).toBeGreaterThan(18);
});
