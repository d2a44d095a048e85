import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readEmbedded } from "../engine/link/embedded.ts";
import { fileWithPlayer, HOSTILE } from "../engine/testing/subjects.ts";
import { version } from "../package.json";
import { useCommand } from "./testing/command.ts";

const { path, put, run, json } = useCommand();

test("--version, and --help with examples", async () => {
  expect(await run("--version")).toEqual({ code: 0, out: `${version}\n`, err: "" });
  expect(await run("whatif --help")).toMatchObject({
    code: 0,
    out: expect.stringMatching(/Examples:\n +signalbox whatif/),
  });
});

test.each([
  ["frobnicate", /unknown command/],
  ["explain missing", /Cannot read missing: no such file/],
  ["explain .", /is a folder/],
  ["explain conductor://1", /conductor:/],
  ["explain rail --tick 1.5", /whole number/],
  ["explain rail --tick 201", /from 0 to 200/],
  ["explain rail --unit T01", /Add --tick/],
  ["explain bad --tick 100", /diverged at tick 100.*up to 99/],
  ["link rail --unit T99", /T01 to T24.*"Station A", "Siding S1"/],
  ["link rail --base nowhere", /whole URL/],
  ["whatif rail --edit T21", /not an edit/],
  ["fix rail --seat Omega", /Alpha, Beta, Gamma or Delta/],
  ["play chess --seed 1 -o x", /flatland and gridlock/],
  ["play flatland --seed 1 --set colour=red -o x", /colour/],
  ["play gridlock --seed 1 -o missing/x", /Cannot write missing\/x/],
])("`%s` is refused with its reason", async (line, reason) => {
  const { code, out, err } = await run(line);
  expect([code, out]).toEqual([2, ""]);
  expect(err).toMatch(reason);
  expect(err).not.toMatch(/^\s+at /m);
});

test("play writes the episode that the specification gives for seed 42", async () => {
  await run("play flatland --seed 42 --seats yielder,timetable,yielder,timetable -o played");
  expect(await json("verify played")).toMatchObject({
    status: "verified",
    ticks: 496,
    scores: [15195, 15194, 15194, 15192],
  });
});

test("play takes settings, and pipes into verify", async () => {
  const { out } = await run("play gridlock --seed 7 --set episodeTicks=240 --set fleetSize=2 -o -");
  expect((await json("explain - --tick 240", { input: out })).units).toHaveLength(8);
});

describe("explain", () => {
  test("gives incidents and the ledger", async () => {
    const { incidents, ledger } = await json("explain rail");
    expect(incidents).toContainEqual(
      expect.objectContaining({ kind: "deadlock", units: expect.arrayContaining(["T16", "T21", "T23"]) }),
    );
    expect(ledger).toHaveLength(24);
    expect((await run("explain rail")).out).toMatch(/^# Flatland.*\n\nVerified[^]*T21/);
  });

  test("gives every unit's reason at a tick, or one unit's", async () => {
    const { units } = await json("explain rail --tick 122");
    expect(units).toHaveLength(24);
    expect((await json("explain rail --tick 122 --unit t21")).units).toEqual([units[20]]);
    expect(units[20]).toEqual({ id: "T21", reason: expect.any(String), blockedBy: "T16" });
    expect((await run("explain rail --tick 122 --unit T21")).out).toMatch(/## Why[^]*T16/);
  });

  test("says how far a diverged episode is analysed", async () => {
    expect((await run("explain bad")).out).toMatch(/Diverged at tick 100.*stops at tick 99/);
  });

  test("keeps a hostile name as text", async () => {
    put("hostile", await fileWithPlayer(HOSTILE));
    const { out } = await run("explain hostile --no-hindsight");
    expect(out).toContain("onerror");
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]|<img|\*\*b\*\*/u);
  });
});

describe("link", () => {
  test("holds the episode and the moment", async () => {
    const { out, err } = await run("link rail --tick 122 --unit t21 --talk never", {
      env: { SIGNALBOX_VIEWER: "https://a.test/v/" },
    });
    expect([out, err]).toEqual([
      expect.stringMatching(/^https:\/\/a.test\/v\/#t=122&unit=T21&episode=[\w-]+\n$/),
      "",
    ]);
    expect(await json(`verify ${out.trim()}`)).toEqual({
      ...(await json("verify rail")),
      file: "https://a.test/v/…",
      checked: ["the link's final hash"],
    });
  });

  test("says that its default base is local, and its edits are followed", async () => {
    const { out, err } = await run("link rail");
    expect(err).toMatch(/--base or SIGNALBOX_VIEWER/);
    const shown = await json(`explain ${out.trim().replace("#", "#edit=1-:T06=hold&")}`);
    expect(shown).toMatchObject({
      whatIf: true,
      scores: (await json("whatif rail --edit 1-:T06=hold")).result.scores,
    });
  });
});

test("export embeds the episode and the moment", async () => {
  await run("export city -o city.html --tick 30");
  const { game, params } = await readEmbedded(/>(.*)</.exec(readFileSync(path("city.html"), "utf8"))[1]);
  expect([game.id, params.toString()]).toEqual(["gridlock", "t=30"]);
});

test.each([
  "whatif rail --edit 1-:T06=hold 2:T01=hold",
  "whatif city --edit 1-:Carbon.dispatch=0",
  "fix rail",
])("`%s` changes the scores, and saves an episode that has them", async (line) => {
  const { recorded, result } = await json(`${line} -o saved --force`);
  expect(result.scores).not.toEqual(recorded.scores);
  expect(await json("verify saved")).toMatchObject({
    status: "verified",
    whatIf: true,
    scores: result.scores,
  });
  expect((await run(line)).out).toContain(`\`${result.edits[0]}\``);
});

test("a Gridlock fix gives each dial's effect, and explain puts what no plan can change last", async () => {
  await run("play gridlock --seed 42 --set episodeTicks=480 -o town");
  const { dials } = await json("fix town --seat Carbon");
  const { verdict, tried } = dials.find(({ subject }) => subject === "Carbon.priority");
  expect([verdict, tried]).toEqual([
    "no effect",
    expect.arrayContaining([{ edit: "0-:Carbon.priority=far", gain: 0 }]),
  ]);
  expect((await run("fix town --seat Carbon")).out).toContain("| Carbon | Priority | no effect |");
  expect((await run("explain town --no-hindsight")).out.split("\n## ").at(-1)).toMatch(
    /^What no decision can change/,
  );
});
