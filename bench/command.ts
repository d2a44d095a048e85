import { mkdirSync, linkSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { editFor, FEATURE_SIZES } from "./features.ts";
import { fresh, freshFolder, SCRATCH, SEED } from "./inputs.ts";
import { inNewProcess, medianOf, megabytes, ms, report } from "./measure.ts";

const COMMAND = join(import.meta.dirname, "../lib/cli/signalbox.js");
const signalbox = (...args: string[]) => inNewProcess(COMMAND, ...args);

export async function benchCommand(): Promise<void> {
  const out = join(SCRATCH, "out");
  const bare = await medianOf(5, () => inNewProcess("--eval", "0").ms);
  const header = ["Replay", "verify", "explain", "link", "export", "whatif", "fix", "review"];
  await report(`The command, cold (Node alone takes ${ms(bare)})`, header, FEATURE_SIZES, async (recipe) => {
    const { path } = await fresh(recipe);
    const calls = [
      ["verify"],
      ["explain"],
      ["link"],
      ["export", "-o", out],
      ["whatif", "--edit", editFor(recipe)],
      ["fix"],
      ["review"],
    ];
    return [recipe, ...calls.map(([name, ...options]) => ms(signalbox(name, path, ...options).ms))];
  });
  await report("Playing an episode, cold", ["Game", "play"], ["flatland", "gridlock"], async (game) => [
    game,
    ms(await medianOf(3, () => signalbox("play", game, "--seed", String(SEED), "-o", out).ms)),
  ]);
}

export async function benchManyByCommand(): Promise<void> {
  const round = await freshFolder(1000);
  const rounds = join(SCRATCH, "ten-rounds");
  mkdirSync(rounds);
  for (let copy = 0; copy < 10; copy++) {
    for (const name of readdirSync(round)) linkSync(join(round, name), join(rounds, `${copy}-${name}`));
  }
  const folders = [
    { folder: round, count: 1000 },
    { folder: rounds, count: 10_000 },
  ];
  await report(
    "Many episodes: signalbox report --json",
    ["Episodes", "A second", "Process peak"],
    folders,
    ({ folder, count }) => {
      const run = signalbox("report", folder, "--json");
      return [String(count), (count / (run.ms / 1000)).toFixed(0), megabytes(run.megabytes)];
    },
  );
}
