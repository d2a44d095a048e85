import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { openReplay, readPolicyLog } from "../engine/index.ts";
import { isRunning, useCommand } from "./testing/command.ts";

const { path, put, start, run, json } = useCommand();
beforeAll(() => cpSync(join(import.meta.dirname, "../examples"), path("examples"), { recursive: true }));

const playing = (policy, more = []) => [
  ...["play", "gridlock", "--seed", "1", "--set", "episodeTicks=960", "-o", "out", "--force"],
  ...["--seats", `${policy},beeline,beeline,beeline`, ...more],
];

/** Plays four turns, and tells what the file recorded of the first seat. */
async function play(policy, more, env) {
  const { code, out, err } = await run(playing(policy, more), { env });
  expect([code, out], err).toEqual([0, expect.stringMatching(/^Seed 1: .* parcels\.\n$/)]);
  const replay = await openReplay(readFileSync(path("out")));
  const { episode, status } = replay;
  expect(status).toBe("verified");
  return {
    err,
    log: readPolicyLog(readFileSync(path("out.log")), replay).attempts,
    name: episode.seats[0].name,
    plans: episode.plans.map(([{ source, dispatch }]) => (source === "llm" ? dispatch : source)),
    failures: episode.clockEvents.map(({ turn, attempt, cause }) => `${turn}.${attempt} ${cause}`),
  };
}

/** Misbehaves at the first attempt of turn 1 and at both of turn 2. Otherwise its plan tells which turn it was for. */
const DECIDE = (misbehave) => `
  const decide = (view, { attempt }) => {
    const turn = view.tick / 240;
    if (turn === 2 || (turn === 1 && attempt === 1)) { ${misbehave} }
    return { dispatch: 50 + turn };
  };`;
const asCommand = (misbehave) => `${DECIDE(misbehave)}
  require("node:readline").createInterface(process.stdin).on("line", (line) => {
    const request = JSON.parse(line);
    console.log(JSON.stringify(decide(request.view, request)));
  });`;

test.each([
  [
    "module",
    "throws",
    'throw new Error("out of ideas")',
    "transport_error",
    /turn 1, \w+: Your policy threw Error: out of ideas\n +at decide \(mine.mjs:4:\d+\)\nWrote/,
  ],
  [
    "module",
    "throws in a timer",
    'return new Promise(() => setTimeout(() => { throw new Error("late"); }))',
    "transport_error",
    /threw Error: late\n +at .*mine.mjs:4/,
  ],
  ["module", "exits", "process.exit(7)", "transport_error", /exited with status 7/],
  ["module", "spins", "for (;;);", "timeout", /no reply in 1 s/],
  ["module", "waits for ever", "return new Promise(() => {})", "timeout", /no reply in 1 s/],
  [
    "module",
    "returns rubbish",
    'console.log("thinking"); return "Hmm."',
    "parse_error",
    /cannot read the reply.*: Hmm\./,
  ],
  ["command", "exits", 'console.error("oh no"); process.exit(0)', "transport_error", /status 0\.\n +oh no/],
  ["command", "spins", "for (;;);", "timeout", /no reply in 1 s/],
  ["command", "prints before it replies", 'console.log("\\x1b[2Jdebug")', "parse_error", /\\u001b\[2Jdebug/],
  ["command", "floods", 'process.stdout.write("x".repeat(3e6)); return', "parse_error", /longer than 1 MiB/],
])("a %s that %s loses that attempt and no more", async (kind, _, misbehave, cause, message) => {
  put("mine.mjs", `${DECIDE(misbehave)} export default decide;`);
  put("mine.cjs", asCommand(misbehave));
  const policy = kind === "module" ? "./mine.mjs" : "exec:node mine.cjs";
  const { err, log, ...recorded } = await play(policy, cause === "timeout" ? ["--timeout", "1"] : []);
  expect(recorded).toEqual({
    name: "mine",
    plans: [50, 51, "fallback", 53],
    failures: [`1.1 ${cause}`, `2.1 ${cause}`, `2.2 ${cause}`],
  });
  expect(log.map(({ error }) => Number(error !== null)).join("")).toBe("010110");
  expect(err).toMatch(message);
  expect(err).toContain("In all, mine had 3 failed attempts and 1 turn played by the fallback.");
});

test("two policies with one file name are recorded apart, whatever their paths hold", async () => {
  for (const folder of ["ann's v1", "ann's v2", "a,b"])
    put(`${folder}/mine.mjs`, "export default () => ({ spread: 1 });");
  const seats = "ann's v2/mine.mjs,ann's v1/mine.mjs,ann's v2/mine.mjs,x='a,b/mine.mjs'";
  await run(playing("").with(-1, seats));
  expect((await json("report out")).players).toEqual([
    "ann's v2/mine",
    "ann's v1/mine",
    "ann's v2/mine",
    "x",
  ]);
});

test.each([
  "play gridlock --seed 1 --seats exec:>asked,beeline,beeline,beeline -o nowhere/out",
  "play gridlock --seed 1 --seats exec:>asked,beeline,beeline,beeline -o examples",
  "whatif city --policy 1-:Carbon=exec:>asked -o city",
])("`%s` is refused before the policy is asked anything", async (line) => {
  expect(await run(line)).toMatchObject({ code: 2, err: expect.stringContaining("Give -o") });
  expect(existsSync(path("asked"))).toBe(false);
});

test("a command may answer once and leave, hold a comma in quotes, and be given a name", async () => {
  const { name, plans } = await play(`once:v2=exec:read -r line; printf '{"dispatch":7,"say":"x"}'`);
  expect([name, plans]).toEqual(["once:v2", [7, 7, 7, 7]]);
});

test.each(["--edit", "--polcy", "--reply", "--port"])(
  "a command after %s is not repeated",
  async (option) => {
    const { code, err } = await run([
      "whatif",
      "any.replay",
      `${option}=0-:Carbon=exec:KEY=secret sh 'a b.sh' secret`,
    ]);
    expect([code, err]).toEqual([2, expect.stringContaining("exec:")]);
    expect(err).not.toContain("secret");
  },
);

test("a request holds no seed, and a name no more of the command than its script", async () => {
  put(
    "tee.sh",
    'while read -r line; do echo "$line" >> requests; echo \'"{\\"spread\\":1}"\'; done; touch finished',
  );
  expect((await play("exec:KEY=secret sh tee.sh --token secret")).name).toBe("tee");
  expect(readFileSync(path("out"), "utf8")).not.toContain("secret");
  const request = JSON.parse(readFileSync(path("requests"), "utf8").split("\n")[0]);
  expect(Object.keys(request)).toEqual([
    "game",
    "episode",
    "id",
    "attempt",
    "failure",
    "briefing",
    "map",
    "view",
  ]);
  expect(request).toMatchObject({
    game: "gridlock",
    episode: expect.stringMatching(/\w{6}/),
    briefing: null,
  });
  expect(existsSync(path("finished"))).toBe(true);
});

test.each([
  ["./absent.mjs", /no such file/],
  ["./broken.mjs", /broken cannot start[^]*broken.mjs:1[^]*SyntaxError.*\n$/],
  ["./named.mjs", /cannot start: it needs a default export/],
  ["examples/meter.py", /not JavaScript.*exec:python3/],
  ["exec:no-such-program", /status 127 before it read[^]*not found/],
  ["exec:node absent.js", /cannot start[^]*Cannot find module/],
])("%s cannot start, which is an error", async (policy, message) => {
  put("broken.mjs", "export default (");
  put("named.mjs", "export function decide() {}");
  const { code, err } = await run(playing(policy).map((word) => (word === "out" ? "never" : word)));
  expect([code, existsSync(path("never"))]).toEqual([2, false]);
  expect(err).toMatch(message);
});

test.each(["SIGINT", "SIGKILL", "the end of play"])("no process outlives %s", async (ending) => {
  put(
    "parent.mjs",
    `import { spawn } from "node:child_process";
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
    import { writeFileSync } from "node:fs";
    writeFileSync("pids", process.pid + " " + spawn("sleep", ["60"]).pid);
    export default () => { ${ending.startsWith("SIG") ? "for (;;);" : "return { spread: 1 }"} };`,
  );
  put("pids", "");
  const command = start(playing("./parent.mjs"));
  const exited = once(command, "exit");
  const pids = await vi.waitUntil(() => readFileSync(path("pids"), "utf8").match(/\d+/g), 60_000);
  expect(pids).toHaveLength(2);
  if (ending.startsWith("SIG")) {
    expect(pids.map(isRunning)).toEqual([true, true]);
    command.kill(ending);
  }
  await exited;
  await vi.waitFor(() => expect(pids.map(isRunning)).toEqual([false, false]), 5000);
});

test("the Python example plays every turn", async () => {
  const { name, plans, err } = await play("exec:python3 examples/meter.py");
  expect([name, plans.includes("fallback"), err]).toEqual(["meter", false, "Wrote out.\n"]);
});

test("the model example hands a command the prompt and the view, and takes its raw text", async () => {
  put("prompt.txt", "Drive well.");
  put(
    "model.sh",
    `tr '\\n' ' ' | grep -q 'Drive well.*jam_index' && echo 'Sure! {"dispatch": "70%",} Enjoy.'`,
  );
  const { plans } = await play("examples/ask-model.mjs", [], { MODEL: "sh model.sh", PROMPT: "prompt.txt" });
  expect(plans).toEqual([70, 70, 70, 70]);

  const failed = await play("examples/ask-model.mjs", [], {
    MODEL: "KEY=hunter2 false",
    PROMPT: "prompt.txt",
  });
  expect(failed.err).toContain("MODEL ended with status 1");
  expect(JSON.stringify(failed)).not.toContain("hunter2");
});

test("in Node, the library takes modules and commands", () => {
  const script = `
    const { playEpisode } = await import("../lib/library/node.js");
    const seats = ["exec:python3 examples/meter.py", () => ({ say: "hi" }), "beeline", "beeline"];
    const city = await playEpisode("gridlock", { seed: 1n, seats, settings: { episodeTicks: "480" } });
    console.log(city.explainer.turn(1).map(({ source }) => source).join());`;
  put("script.mjs", script);
  expect(execFileSync(process.execPath, ["script.mjs"], { cwd: path("."), encoding: "utf8" })).toBe(
    "llm,llm,scripted,scripted\n",
  );
});

test("whatif --reply lists what the game rejects, and gives edits that play the same", async () => {
  const input = '{"orders": [{"train": "T06", "verb": "hold"}, {"train": "T20", "verb": "hold"}]}';
  const { result, rejected } = await json("whatif rail --reply 1:alpha=-", { input });
  expect(result.edits).toEqual(["1:T06=hold"]);
  expect(rejected).toEqual([expect.stringMatching(/^Alpha, turn 1: Order 2 is rejected.*T20/)]);
  expect((await json("whatif rail --edit 1:T06=hold")).result).toEqual(result);
});

test("whatif --policy measures a policy's plans as it would the same edit", async () => {
  put("slow.mjs", "export default (view) => ({ ...view.you.last_plan, dispatch: 10, priority: 'far' })");
  const { alias, reply } = await json("explain city --turn 1 --seat Carbon --no-hindsight");
  const { result } = await json(`whatif city --policy 2:${alias}=slow.mjs`);
  const edits = Object.entries({ ...reply, dispatch: 10, priority: "far" })
    .filter(([key]) => key !== "note" && key !== "say")
    .map(([key, value]) => `2:${alias}.${key}=${value}`);
  const edited = await json(`whatif city --edit ${edits.join(" ")}`);
  expect(result).toEqual({ ...edited.result, edits: ["2:Carbon=policy:slow"] });
  expect(result.effects.some(({ detectable }) => detectable)).toBe(true);
});

test("explain --turn gives an alternative whose gain is real", async () => {
  await run("play flatland --seed 42 --seats yielder,timetable,yielder,timetable -o locked");
  const { alternative, view, briefing, reply } = await json("explain locked --turn 6 --seat delta");
  expect([view.you, view.turn, briefing.name]).toEqual(["Delta", 6, "main_a"]);
  const { recorded, result } = await json(`whatif locked --edit ${alternative.edits.join(" ")}`);
  const onTime = ({ scores }) => Math.floor(scores[3] / 1000);
  expect([alternative.gain, onTime(result) - onTime(recorded)]).toEqual([3, 3]);
  const again = await json("whatif locked --reply 6:Delta=-", { input: JSON.stringify(reply) });
  expect([again.result.edits, again.rejected]).toEqual([[], []]);
});
