import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { beforeAll, expect, test, vi } from "vitest";
import { useCommand } from "./testing/command.ts";

const { path, put, start, run, json, shell } = useCommand();
const PLAY = "play flatland --set maxTicks=64";
const seats = (policy) => `--seats ${policy},yielder,yielder,yielder`;
const linesOf = (name) => readFileSync(path(name), "utf8").trimEnd().split("\n");
const logOf = (name) =>
  linesOf(`${name}.log`)
    .slice(1)
    .map((line) => JSON.parse(line));

beforeAll(() =>
  put(
    "one-core.cjs",
    'require("node:os").availableParallelism = () => 1; require("node:module").syncBuiltinESMExports();',
  ),
);
const ONE_CORE = { env: { NODE_OPTIONS: "--require ./one-core.cjs" } };

/** Its radio tells how often this process has been asked. */
const COUNTING =
  "let calls = 0;\nexport default (view) => {\n  return { say: `${++calls}`, notes: `n${view.turn}` };\n};";

test("--seeds gives the same bytes on one core, on all, and seed by seed", async () => {
  put("counting.mjs", COUNTING);
  const play = `${PLAY} ${seats("counting.mjs")}`;
  await run(`${play} --seeds 1-3 -o one`, ONE_CORE);
  await run(`${play} --seeds 1-3 -o all`);
  await run(`${play} --seed 3 -o alone`);
  for (const seed of [1, 2, 3]) {
    expect(readFileSync(path(`one/seed-${seed}.replay`))).toEqual(
      readFileSync(path(`all/seed-${seed}.replay`)),
    );
    expect(logOf(`one/seed-${seed}.replay`)[0].reply).toContain('"say":"1"');
  }
  expect(readFileSync(path("alone"))).toEqual(readFileSync(path("all/seed-3.replay")));

  await run(`${play} --seeds 1-2 -o reused --reuse`, ONE_CORE);
  expect(logOf("reused/seed-2.replay")[0].reply).toContain('"say":"5"');
});

test.each([
  ["thread", "", 1],
  ["child", 'import("node:child_process").then(({ spawn }) => spawn("sleep", ["60"]));', 3],
  ["thread of its own", 'new threads.Worker("", { eval: true });', 3],
])("nothing that a module leaves in its %s is there in the next episode", async (_, start, processes) => {
  put("shared.cjs", "exports.loads = 0;");
  put(
    "leaves.mjs",
    `import fs from "node:fs";
    import threads from "node:worker_threads";
    import shared from "./shared.cjs";
    ${start}
    const holders = [shared, globalThis, fs, process.env, Array.prototype];
    console.log(holders.map((holder) => (holder.loads = Number(holder.loads ?? 0) + 1)).join(""));
    setInterval(() => console.log("tick", threads.threadId), 1);
    process.on("exit", () => console.log("gone"));
    export default () => new Promise((reply) => setTimeout(reply, 5, { notes: process.pid + " " + threads.isMainThread }));`,
  );
  await run(`${PLAY} ${seats("leaves.mjs")} --seeds 1-3 -o left --force`, ONE_CORE);
  const logs = [1, 2, 3].map((seed) => logOf(`left/seed-${seed}.replay`));
  for (const log of logs)
    expect(log.map(({ output }) => output).join("")).toMatch(/^11111\n(tick \d+\n)\1*gone\n$/);
  const notes = logs.map(([{ notes }]) => notes);
  expect(notes).toEqual(Array(3).fill(expect.stringMatching(/^\d+ true$/)));
  expect(new Set(notes).size).toBe(processes);
});

test("a module that is saved during a batch is recorded as the version that played", async () => {
  const saves = 'import { appendFileSync } from "node:fs"; appendFileSync(import.meta.filename, "//");';
  put("saved.mjs", `${COUNTING}${saves}`);
  await run(`${PLAY} ${seats("saved.mjs")} --seeds 1-2 -o saved`, ONE_CORE);
  put("saved.mjs", `${COUNTING}${saves}//`);
  await run(`${PLAY} ${seats("saved.mjs")} --seed 2 -o second`);
  expect(readFileSync(path("saved/seed-2.replay")).equals(readFileSync(path("second")))).toBe(true);
});

test("a module that spins or crashes as its episode ends costs the next nothing", async () => {
  for (const ending of ["for (;;);", "process.kill(process.pid, 9)"]) {
    put("ends.mjs", `process.on("exit", () => { ${ending} }); ${COUNTING}`);
    await run(`${PLAY} ${seats("ends.mjs")} --seeds 1-2 -o ends --force`, ONE_CORE);
    expect(
      logOf("ends/seed-2.replay")
        .map(({ reply }) => JSON.parse(reply).say)
        .join(),
    ).toBe("1,2,3,4");
    rmSync(path("ends"), { recursive: true });
  }
});

test("--resume plays only what the folder lacks, and --json and --strict tell of lost turns", async () => {
  put(
    "faulty.cjs",
    "exports.default = (view) => { console.log('at', view.turn); return view.turn === 2 ? null.x : {}; };",
  );
  const play = `${PLAY} ${seats("faulty.cjs")} -o resumed`;
  const first = await run(`${play} --seeds 1-2 --strict`);
  expect(first).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^Mean of 2 episodes: [\d.]+ of 24 trains on time/),
  });
  expect(first.err.match(/threw/g)).toHaveLength(1);
  expect(first.err).not.toContain("at 1");
  expect(
    logOf("resumed/seed-1.replay")
      .map(({ output }) => output)
      .join(""),
  ).toBe("at 1\nat 2\nat 2\nat 3\nat 4\n");

  rmSync(path("resumed/seed-1.replay"));
  const { code, out } = await run(`${play} --seeds 1-2 --resume --json`);
  const verdict = await json("verify resumed/seed-1.replay");
  expect([code, JSON.parse(out)]).toEqual([0, { ...verdict, seed: "1", fallbackTurns: [1, 0, 0, 0] }]);
  expect(await run(`${play} --seeds 1-2 --resume --strict`)).toMatchObject({
    code: 1,
    err: expect.stringMatching(/2 turns played by the fallback[^\n]*\n$/),
  });

  renameSync(path("resumed/seed-2.replay.log"), path("lost.log"));
  expect(await run(`${play} --seeds 2 --resume --strict`)).toMatchObject({
    code: 2,
    err: expect.stringContaining("without its policy log"),
  });

  const stale = "Kept 2 episodes of another version or other settings.";
  expect((await run(`${play} --seeds 1-2 --resume --set departStagger=1`)).err).toContain(stale);
  put("faulty.cjs", "exports.default = () => ({});");
  expect((await run(`${play} --seeds 1-2 --resume`)).err).toContain(stale);
});

test("play points to no log where a file of the user's has its name", async () => {
  put("mine.log", "my notes");
  put("throws.mjs", "export default () => { console.log('said'); throw new Error('no'); };");
  const { err } = await run(`${PLAY} --seed 1 ${seats("throws.mjs")} -o mine`);
  expect(err).toMatch(/said[^]*the policy log is not kept/);
  expect(err).not.toContain("is in mine.log");
  expect(readFileSync(path("mine.log"), "utf8")).toBe("my notes");
});

test("a module that exits loses none of what it printed", async () => {
  put(
    "exits.mjs",
    "export default () => { for (let n = 1; n <= 9999; n++) console.log(n); process.exit(); };",
  );
  await run(`play flatland --set maxTicks=16 --seed 1 ${seats("exits.mjs")} -o exited`);
  expect(logOf("exited").map(({ output }) => output.split("\n").at(-2))).toEqual(["9999", "9999"]);
});

test("a policy that logs plays on when nobody reads our output", async () => {
  put("logs.sh", "while read -r line; do echo thinking >&2; echo '{}'; done");
  await shell(`signalbox ${PLAY} --seed 1 --seats "exec:sh logs.sh" -o piped 2>&1 | true`);
  expect(logOf("piped").map(({ output, error }) => [output, error])).toEqual(
    Array(16).fill(["thinking\n", null]),
  );
});

test("the time for which we are suspended is no policy's", async () => {
  put(
    "waits.sh",
    "while read -r line; do touch asked; until [ -e resumed.flag ]; do sleep 0.02; done; echo '{}'; done",
  );
  const child = start([
    ...`${PLAY} --seed 1 --timeout 1 -o suspended --seats`.split(" "),
    "exec:sh waits.sh,yielder,yielder,yielder",
  ]);
  await vi.waitUntil(() => existsSync(path("asked")), { timeout: 60_000, interval: 10 });
  child.kill("SIGSTOP");
  await setTimeout(1500);
  child.kill("SIGCONT");
  await setTimeout(50);
  put("resumed.flag", "");
  await once(child, "close");
  expect(logOf("suspended").map(({ error }) => error)).toEqual([null, null, null, null]);
});

test("a TypeScript policy plays where Node can load it, and elsewhere says which Node can", async () => {
  put("typed.ts", "export default (view: { turn: number }) => ({ say: `${view.turn}` });");
  const { code, err } = await run(`${PLAY} --seed 1 ${seats("typed.ts")} -o typed`);
  if (process.features.typescript) expect(logOf("typed")[0].reply).toBe('{"say":"1"}');
  else expect([code, err]).toEqual([2, expect.stringContaining("needs Node 22.18 or later")]);
});

test("no report or message repeats a command line", async () => {
  put("city-folder/city.replay", readFileSync(path("city")));
  const policy = String.raw`exec:AUTH=Bearer\ hunter2 sh -c 'while read -r line; do echo {\"dispatch\":0}; done'`;
  const tried = await run(["whatif", "city-folder", "--player", "Carbon", "--policy", `0-:me=${policy}`]);
  expect(tried.out).toContain("0-:Carbon=exec:YOUR_COMMAND");
  const mistyped = await run(["whatif", "city", "--policy", policy]);
  expect(mistyped.code).toBe(2);
  expect(JSON.stringify([tried, mistyped])).not.toContain("hunter2");
});

test("whatif --policy reads notes from the log, and writes one that goes on from it", async () => {
  put("counting.mjs", COUNTING);
  put("reader.mjs", "export default (view) => { console.log(view.your_notes); return {}; };");
  await run(`${PLAY} --seed 1 ${seats("counting.mjs")} -o noted`);
  const { lacks } = await json("whatif noted --policy 3-:Alpha=reader.mjs -o taken");
  expect(lacks).toEqual([expect.stringContaining("empty memory")]);
  expect(logOf("taken").map(({ policy, output }) => `${policy} ${output.trim()}`)).toEqual([
    "counting ",
    "counting ",
    "reader n2",
    "reader ",
  ]);
});

test("ask --json gives a line a turn, and --strict fails on a difference", async () => {
  put(
    "holder.mjs",
    'export default () => { console.log("hi"); return { orders: [{ train: "T01", verb: "siding", at: "S6" }] }; };',
  );
  const { code, out } = await run("ask rail --seat Alpha --policy holder.mjs --turn 2 --json --strict");
  expect([code, JSON.parse(out)]).toMatchObject([
    1,
    {
      turn: 2,
      edits: expect.arrayContaining(["2:T01=siding:S6"]),
      output: "hi\n",
      reply: expect.stringContaining("S6"),
    },
  ]);
});

test.each([
  ["continue", []],
  ["quit", [expect.objectContaining({ message: expect.stringMatching(/^Your policy/) })]],
])("ask --inspect stops Python's breakpoint() once, on our own input, until %s", async (word, errors) => {
  put(
    "stops.py",
    'import json, sys\nfor line in sys.stdin:\n  turn = json.loads(line)["view"]["turn"]\n  breakpoint()\n  print("{}", flush=True)',
  );
  const line = [
    ..."ask rail --seat Alpha --turn 3 --inspect --json --policy".split(" "),
    "exec:python3 stops.py",
  ];
  const child = start(line);
  let err = "";
  child.stderr.on("data", (more) => (err += more));
  await vi.waitUntil(() => err.includes("(Pdb)"), 30_000);
  child.stdin.write(`p turn * 111\n${word}\n`);
  const out = await text(child.stdout);
  expect(err).toContain("(Pdb) 333");
  expect(JSON.parse(out)).toMatchObject({ turn: 3, reply: "{}", errors });
});

/** Attaches as a debugger does, and prints where the policy has stopped and what it sees there. */
const DEBUGGER = `
  const socket = new WebSocket(process.argv[1]);
  const send = (id, method, params) => socket.send(JSON.stringify({ id, method, params }));
  socket.onopen = () => ["Debugger.enable", "Runtime.runIfWaitingForDebugger"].forEach((method) => send(1, method));
  socket.onmessage = ({ data }) => {
    const { id, method, params, result } = JSON.parse(data);
    if (method === "Debugger.paused") {
      const [{ callFrameId, location }] = params.callFrames;
      console.log(location.lineNumber + 1);
      send(2, "Debugger.evaluateOnCallFrame", { callFrameId, expression: "[view.turn, view.your_notes, calls].join()" });
    }
    if (id === 2) console.log(result.result.value), send(3, "Debugger.resume");
    if (id === 3) process.exit();
  };`;

test("ask --inspect stops a module at its first line, with its memory rebuilt", async () => {
  put("counting.mjs", COUNTING);
  const child = start("ask rail --seat Alpha --policy counting.mjs --turn 3 --inspect --json");
  let err = "";
  child.stderr.on("data", (more) => (err += more));
  const [address] = await vi.waitUntil(() => /ws:\/\/127\.0\.0\.1:\S+(?=\n)/.exec(err), 60_000);
  const seen = await promisify(execFile)(process.execPath, [
    "--experimental-websocket",
    "-e",
    DEBUGGER,
    address,
  ]);
  expect(seen.stdout).toBe("3\n3,n2,2\n");
  expect(JSON.parse(await text(child.stdout))).toMatchObject({ turn: 3, output: "", errors: [] });
  expect(err.match(/\w+:\/\//g)).toHaveLength(1);
});
