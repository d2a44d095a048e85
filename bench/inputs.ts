import { once } from "es-toolkit";
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type * as Library from "../engine/index.ts";
import { inNewProcess } from "./measure.ts";

export const LIBRARY_URL = new URL("../lib/library/index.js", import.meta.url).href;

/** The built library, as users import it. */
export const library = (await import(LIBRARY_URL)) as typeof Library;

interface Input {
  name: string;
  bytes: Uint8Array;
  path: string;
}

/** New at each run unless given, so that nothing can be tuned to it. */
export const SEED = BigInt(process.env.BENCH_SEED ?? randomInt(1, 2 ** 31));

export const SCRATCH = mkdtempSync(join(tmpdir(), "signalbox-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

const RAIL = { game: "flatland", seats: ["yielder", "timetable", "yielder", "timetable"] };
const CITY = { game: "gridlock", seats: ["dispatcher", "beeline", "dispatcher", "beeline"] };
// With no ending but the cap, and departures spread out, so that the whole length is played.
const endless = (maxTicks: number) => ({
  maxTicks,
  quiesceTicks: maxTicks,
  departStagger: Math.floor(maxTicks / 24),
});

const RECIPES = {
  "Flatland default": { ...RAIL, settings: {} },
  "Flatland heavy": { ...RAIL, settings: { departStagger: 0, malfunctionRate: 60 } },
  "Flatland 1×": { ...RAIL, settings: endless(496) },
  "Flatland 10×": { ...RAIL, settings: endless(4960) },
  "Flatland largest": { ...RAIL, settings: { ...endless(4096), turnTicks: 1 } },
  "Gridlock default": { ...CITY, settings: {} },
  "Gridlock 800 vans": { ...CITY, settings: { fleetSize: 200, orderPeriodTicks: 6, backlogMax: 400 } },
  "Gridlock 10×": { ...CITY, settings: { episodeTicks: 48_000 } },
  "Gridlock long log": { ...CITY, settings: { jamThreshold: 2 } },
  "Gridlock largest": {
    ...CITY,
    settings: {
      ...{
        fleetSize: 200,
        episodeTicks: 20_000,
        turnTicks: 24,
        laneCells: 64,
        backlogMax: 500,
      },
      ...{
        moveTicks: 1,
        serviceTicks: 1,
        dispatchPeriodTicks: 1,
        orderPeriodTicks: 1,
        routeBudgetPerTick: 200,
      },
    },
  },
};
export type Recipe = keyof typeof RECIPES;

async function play(recipe: Recipe, seed: bigint): Promise<Uint8Array> {
  const { game, seats, settings } = RECIPES[recipe];
  const typed = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, String(value)]));
  return library.writeReplay(await library.playEpisode(game, { seed, seats, settings: typed }));
}

export async function fresh(name: Recipe): Promise<Input> {
  const path = join(SCRATCH, `${name}.replay`);
  if (!existsSync(path)) writeFileSync(path, await play(name, SEED));
  return { name, path, bytes: new Uint8Array(readFileSync(path)) };
}

/** A league round: default episodes of both games in turn, each with a seed of its own. */
export async function freshFolder(count: number): Promise<string> {
  const folder = join(SCRATCH, `round-${count}`);
  if (existsSync(folder)) return folder;
  mkdirSync(folder);
  for (let index = 0; index < count; index++) {
    const recipe = index % 2 ? "Gridlock default" : "Flatland default";
    writeFileSync(join(folder, `ereq_${index}.replay`), await play(recipe, SEED + BigInt(index)));
  }
  return folder;
}

/** A thousand episodes; the same gzipped as the platform may store them, and as archives; and ten times as many. */
export const freshRounds = once(async () => {
  const round = await freshFolder(1000);
  const gzipped = mkdtempSync(join(SCRATCH, "gzipped"));
  const files = readdirSync(round).map((name) => [name, readFileSync(join(round, name))] as const);
  for (const [name, bytes] of files) writeFileSync(join(gzipped, name), gzipSync(bytes));
  const [zip, tar] = [`${round}.zip`, `${round}.tar.gz`];
  writeFileSync(zip, zipSync(Object.fromEntries(files)));
  execFileSync("tar", ["-czf", tar, "-C", round, "."]);
  return [
    { name: "1,000", path: round, count: 1000 },
    { name: "1,000 gzipped", path: gzipped, count: 1000 },
    { name: "1,000 in a zip", path: zip, count: 1000 },
    { name: "1,000 in a .tar.gz", path: tar, count: 1000 },
    { name: "10,000", path: await freshFolder(10_000), count: 10_000 },
  ];
});

/** What the games' own engines take, in milliseconds on this machine. */
export type Native = Record<"open" | "resimulate" | "seek", number>;

const SHARED = new URL("../../shared/", import.meta.url);

/** The replays that the native engines were timed on, if they are beside the checkout. */
export function nativeBaselines(): { name: string; bytes: Uint8Array; native: Native }[] {
  const baseline = new URL("bench/baseline.json", SHARED);
  if (!existsSync(baseline)) return [];
  // In this process it reads up to a sixth slower, which would flatter the ratios.
  // The script prints nothing unless it is run by its real path.
  const yardstick = Number(inNewProcess(realpathSync(new URL("bench/yardstick.mjs", SHARED))).output);
  console.log(`The yardstick takes ${yardstick.toFixed(2)} ms.`);
  const inYardsticks = JSON.parse(readFileSync(baseline, "utf8")) as Record<string, Native>;
  return Object.entries(inYardsticks).map(([file, { open, resimulate, seek }]) => ({
    name: file.replace(".replay.gz", ""),
    bytes: new Uint8Array(gunzipSync(readFileSync(new URL(`corpus/${file}`, SHARED)))),
    native: { open: open * yardstick, resimulate: resimulate * yardstick, seek: seek * yardstick },
  }));
}
