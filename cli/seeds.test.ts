import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { meanBy } from "es-toolkit";
import { expect, test, vi } from "vitest";
import { useCommand } from "./testing/command.ts";

const { path, put, start, run, json, jsonLines } = useCommand();
/** Enough seeds to be shared between threads. */
const PLAY = "play gridlock --set episodeTicks=720 --set fleetSize=12 --seeds 1-20";

test("--seeds writes what --seed does, and again over its own files", async () => {
  for (const again of [false, true]) {
    expect(await run(`${PLAY} -o deep/many`), `${again}`).toMatchObject({
      code: 0,
      err: expect.stringContaining("Wrote 20 episodes"),
    });
  }
  const { out } = await run(`${PLAY.replace("--seeds 1-20", "--seed 17")} -o -`);
  expect(readFileSync(path("deep/many/seed-17.replay"), "utf8")).toBe(out);
  expect(readdirSync(path("deep/many"))).toHaveLength(20);
});

test("--seeds says what an earlier run left in the folder", async () => {
  await run(`${PLAY.replace("1-20", "1-3")} -o reused`);
  expect((await run(`${PLAY.replace("1-20", "3-4")} -o reused`)).err).toContain(
    "also holds 2 files from before",
  );
});

test("a policy that always fails is told once for all threads, and summed up", async () => {
  put("broken.mjs", 'export default () => "no";');
  const { err } = await run(
    `${PLAY.replace("1-20", "1-4")} --seats broken.mjs,beeline,beeline,beeline -o failed`,
  );
  expect(err.match(/.*cannot read the reply/g)).toEqual([expect.stringMatching(/^broken, seed 1, turn 0, /)]);
  expect(err).toContain("In all, broken had 24 failed attempts and 12 turns played by the fallback.");
});

test("of two files that cannot be read, one is named and the other is pointed to", async () => {
  put("spoilt/city.replay", readFileSync(path("city")));
  for (const name of ["a", "b"]) put(`spoilt/${name}.replay`, "");
  const { err } = await run("whatif spoilt --player Carbon --edit 1-:me.dispatch=10");
  expect(err).toMatch(/Left out spoilt.a\.replay: .* lists the other\./);
});

test("every what-if of a folder gets a file of its own", async () => {
  for (const name of ["a.replay", "a.replay.gz", "a..b", "a__b"])
    put(`twins/${name}`, readFileSync(path("city")));
  await run("whatif twins --player Carbon --edit 1-:me.dispatch=10 -o tried");
  expect(readdirSync(path("tried"))).toHaveLength(4);
});

test.each([
  ["play flatland -o x", /--seed for one/],
  ["play flatland --seeds 9-1 -o x", /1-200/],
  ["play flatland --seeds 1-9999999999 -o x", /at most/],
  ["play flatland --seeds 1-99 --seats a,b,c,d -o x", /"a"/],
  ["play flatland --seeds 1-3 -o rail", /rail is no folder/],
  ["play flatland --seeds 1-3 -o rail/deep", /not a directory/],
  ["play flatland --seeds 1-1,000 -o x", /comma/],
  ["play flatland --seeds 1,9223372036854775808 -o x", /seed must be/],
  ["play gridlock --seed 1 --set fleetSize=60.5 -o x", /fleetSize: expected a whole number/],
  ["compare rail", /two folders/],
  ["compare rail city", /Nothing pairs/],
  ["whatif city --player ann --edit 0:me.dispatch=1", /no episode.*"ann"/i],
  ["whatif city --player dispatcher --edit 0:me.colour=1", /does not apply to 1 episode/],
  ["whatif . --player dispatcher --edit 0:me.dispatch=1 -o out", /its own what-ifs/],
])("`%s` is refused with its reason", async (line, reason) => {
  expect(await run(line)).toEqual({ code: 2, out: "", err: expect.stringMatching(reason) });
  expect(existsSync(path("x"))).toBe(false);
});

test("Ctrl+C keeps the finished episodes, whole", async () => {
  const child = start("play flatland --seeds 1-50000 -o stopped");
  await vi.waitFor(() => expect(readdirSync(path("stopped")).length).toBeGreaterThan(3), { timeout: 60_000 });
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([130, null]);
  expect(await run("verify stopped")).toMatchObject({ code: 0 });
});

test("compare gives the mean gain of the changed seat, and a regression opens at its first difference", async () => {
  await run(`${PLAY} --seats dispatcher,dispatcher,dispatcher,beeline -o old`);
  const tried = await json("whatif old --player beeline --edit 1-:me.dispatch=10 -o new");
  const [before, after] = await Promise.all([jsonLines("verify old"), jsonLines("verify new")]);
  const mean = (rows) => meanBy(rows, ({ scores }) => scores[3]);
  const worse = after.filter(({ scores }, index) => scores[3] < before[index].scores[3]).length;
  expect(tried).toMatchObject({ pairs: 20, worse, better: 0, same: 20 - worse, detectable: true });
  expect(tried.difference.mean).toBeCloseTo(mean(after) - mean(before));

  const compared = await json("compare old new --player beeline");
  expect(compared.difference).toEqual(tried.difference);
  const [{ old, new: next, firstDifference, firstDecision, open }] = compared.regressions;
  const hashAt = async (file, tick) => (await json(`explain ${file} --tick ${tick}`)).hash;
  expect(await hashAt(next, firstDifference - 1)).toBe(await hashAt(old, firstDifference - 1));
  expect(await hashAt(next, firstDifference)).not.toBe(await hashAt(old, firstDifference));
  const [address] = await once(start(`${open.replace("signalbox ", "")} --port 0 --no-open`).stdout, "data");
  const params = new URLSearchParams(new URL(String(address)).hash.slice(1));
  expect(params.get("versus")).toMatch(/\/new-seed-\d+\.replay$/);
  const { tick } = await json(
    `explain ${old} --turn ${parseInt(firstDecision[0])} --seat Carbon --no-hindsight`,
  );
  expect([params.get("t"), params.get("layout")]).toEqual([String(tick), "split"]);
  await run(`whatif ${old} --edit ${firstDecision.join(" ")} -o parted`);
  expect(await hashAt("parted", firstDifference)).toBe(await hashAt(next, firstDifference));
  expect(await (await fetch(new URL(params.get("versus"), String(address)))).text()).toBe(
    readFileSync(path(next), "utf8"),
  );
});

test("a user's policy plays many seeds as it plays one, and takes over a player's seat in a folder", async () => {
  put("slow.mjs", "export default () => ({ dispatch: 5 });");
  const play = PLAY.replace("1-20", "1-3");
  await run(`${play} --seats beeline,dispatcher,dispatcher,dispatcher -o before`);
  await run(`${play} --seats ./slow.mjs,dispatcher,dispatcher,dispatcher -o after`);
  const compared = await json("compare before after");
  expect(compared).toMatchObject({
    pairs: 3,
    worse: 3,
    old: { policies: ["beeline"] },
    new: { policies: ["slow"] },
  });
  const failing = ["before after", "after before"].map((sides) => run(`compare ${sides} --fail-if-worse`));
  expect((await Promise.all(failing)).map(({ code }) => code)).toEqual([1, 0]);
  const tried = await json("whatif before --player beeline --policy 0-:me=./slow.mjs --redecide");
  expect([tried.difference, tried.new.policies]).toEqual([compared.difference, ["slow"]]);
  expect(tried.regressions[0].open).toMatch(
    /--policy 0-:[A-Z]\w+=.\/slow.mjs .*\| signalbox view .* --versus -$/,
  );
});

test("review finds a labelled player's tactics, and takes the label for a seat", async () => {
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
  const city = "--set fleetSize=100 --set orderPeriodTicks=6 --set episodeTicks=1440";
  await run(`play gridlock --seeds 1-8 --seats beeline,dispatcher,dispatcher,dispatcher ${city} -o league`);
  const listed = (seed) => ({
    local_path: `seed-${seed}.replay`,
    participants: [{ position: 0, label: "flow:v2" }],
  });
  put("league/index.json", JSON.stringify(seeds.map(listed)));
  const { episodes, tactics, habits, best } = await json("review league --player flow:v2");
  expect([episodes, habits[0].kind]).toEqual([8, tactics[0].id]);
  expect(best.prompt).toContain(tactics[0].text);
  const policy = ["0-:me=recorded", tactics[0].id].join("+");
  const checked = await json(`whatif league --player flow:v2 --redecide --policy ${policy}`);
  expect(checked.resultDifference.mean).toBeCloseTo(tactics[0].gain.mean);

  const [{ file, edits, gain }] = habits[0].examples;
  const { recorded, result } = await json(`whatif ${file} --edit ${edits.join(" ")}`);
  expect(result.scores[0] - recorded.scores[0]).toBe(gain);
  const decision = (seat) => json(`explain ${file} --turn 1 --no-hindsight --seat ${seat}`);
  expect(await decision("flow:v2")).toEqual(await decision(/:(\w+)/.exec(edits[0])[1]));
});

test("two versions under one name are compared in their own seats, without the files left over from the old", async () => {
  const dispatches = { "v1/mine": 100, "v2/mine": 5, rival: 90 };
  for (const [name, dispatch] of Object.entries(dispatches))
    put(`${name}.mjs`, `export default () => ({ dispatch: ${dispatch} });`);
  const play = (version, seeds, folder) =>
    run(`${PLAY.replace("1-20", seeds)} --seats ${version}/mine.mjs,rival.mjs,beeline,beeline -o ${folder}`);
  await play("v1", "1-3", "first");
  cpSync(path("first"), path("second"), { recursive: true });
  await play("v2", "1-2", "second");
  const [before, after] = await Promise.all([jsonLines("verify first"), jsonLines("verify second")]);
  expect(await json("compare first second")).toMatchObject({
    pairs: 2,
    difference: { mean: meanBy([0, 1], (index) => after[index].scores[0] - before[index].scores[0]) },
    leftOut: { otherVersions: 1 },
  });
});
