import type { Game } from "../engine/core/game.ts";
import { maxBy, range } from "es-toolkit";
import type { Replay } from "../engine/index.ts";
import { fresh, library, LIBRARY_URL, nativeBaselines, type Recipe } from "./inputs.ts";
import { inNewProcess, medianOf, megabytes, ms, report, times, warmMs } from "./measure.ts";

const SIZES: Recipe[] = [
  ...(["Flatland default", "Flatland heavy", "Flatland 1×", "Flatland 10×", "Flatland largest"] as const),
  ...(["Gridlock default", "Gridlock 800 vans", "Gridlock 10×", "Gridlock largest"] as const),
];

export async function benchLibrary(): Promise<void> {
  const header = ["Replay", "Re-simulate", "Open", "Slowest seek"];
  await report(
    "Against the native engines, warm",
    header,
    nativeBaselines(),
    async ({ name, bytes, native }) => {
      const ours = await timeEngine(bytes);
      const cell = (key: keyof typeof ours) => `${ms(ours[key])} (${times(native[key] / ours[key])})`;
      return [name, cell("resimulate"), cell("open"), cell("seek")];
    },
  );

  await report("Fresh episodes", [...header, "First open, cold", "Process peak"], SIZES, async (recipe) => {
    const { bytes, path } = await fresh(recipe);
    const { resimulate, open, seek } = await timeEngine(bytes);
    const cold = await medianOf(3, () => Number(openCold(path).output));
    return [recipe, ms(resimulate), ms(open), ms(seek), ms(cold), megabytes(openCold(path).megabytes)];
  });
}

async function timeEngine(bytes: Uint8Array) {
  const replay = await library.openReplay(bytes);
  return {
    resimulate: await warmMs(() => resimulate(replay)),
    open: await warmMs(() => library.openReplay(bytes)),
    seek: await slowestSeek(replay),
  };
}

/** The episode alone, with every recorded check compared: what the native figure covers. */
function resimulate(replay: Replay): void {
  const [rules, episode] = [replay.rules as Game, replay.episode];
  const simulation = rules.simulate(episode);
  const checker = rules.checker(episode, simulation);
  for (;;) {
    simulation.settle();
    if (typeof checker.check() !== "string") throw new Error("The replay diverged.");
    if (simulation.ended) return;
    simulation.step();
  }
}

/** The dearest place to land is a turn's last tick. Finds the dearest of those, and then times it well. */
async function slowestSeek(replay: Replay): Promise<number> {
  const cursor = replay.cursor();
  const { turnTicks } = replay.episode;
  // Tick 0 is a bare restore, so that each seek is made from the far side of a snapshot.
  const seek = (tick: number) => {
    cursor.seek(0);
    cursor.seek(tick);
  };
  const bestOfThree = (tick: number) =>
    Math.min(
      ...range(3).map(() => {
        const start = performance.now();
        seek(tick);
        return performance.now() - start;
      }),
    );
  const worst = maxBy(range(turnTicks - 1, replay.ticks, turnTicks), bestOfThree) ?? replay.ticks;
  return warmMs(() => seek(worst), 100);
}

/** Includes loading the game's code, which `openReplay` does on first use. */
function openCold(path: string) {
  const script = `import { readFileSync } from "node:fs";
    import { openReplay } from ${JSON.stringify(LIBRARY_URL)};
    const bytes = readFileSync(process.argv[1]);
    const start = performance.now();
    await openReplay(bytes);
    console.log(performance.now() - start);`;
  return inNewProcess("--input-type=module", "--eval", script, path);
}
