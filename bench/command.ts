import { existsSync, mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { editFor, FEATURE_SIZES } from "./features.ts";
import { fresh, freshRounds, SCRATCH, SEED } from "./inputs.ts";
import { inNewProcess, medianOf, megabytes, ms, report } from "./measure.ts";

const COMMAND = join(import.meta.dirname, "../lib/cli/signalbox.js");
const EXAMPLES = join(import.meta.dirname, "../examples");
/** One whose best play stays below the ceiling, a long one whose trains keep moving, and a locked city. */
const HARD = [
  "corpus/flatland/03-main-c-league",
  "bench/flatland-4960-moving",
  "corpus/gridlock/heavy-gridlock",
].map((name) => join(import.meta.dirname, "../../shared", `${name}.replay.gz`));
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
      ["export", "-o", `${out}.html`],
      ["whatif", "--edit", editFor(recipe)],
      ["fix"],
      ["review"],
    ];
    return [recipe, ...calls.map(([name, ...options]) => ms(signalbox(name, path, ...options).ms))];
  });
  const searchHeader = ["Replay", "fix", "fix --best", "review"];
  await report("Searches on hard episodes, cold", searchHeader, HARD.filter(existsSync), (path) => [
    basename(path),
    ms(signalbox("fix", path).ms),
    basename(path).includes("gridlock") ? "none" : ms(signalbox("fix", path, "--best").ms),
    ms(signalbox("review", path).ms),
  ]);
  await report("Playing an episode, cold", ["Game", "play"], ["flatland", "gridlock"], async (game) => [
    game,
    ms(await medianOf(3, () => signalbox("play", game, "--seed", String(SEED), "-o", `${out}.${game}`).ms)),
  ]);
}

export async function benchManyByCommand(): Promise<void> {
  await report(
    "Many episodes: signalbox report --json",
    ["Episodes", "A second", "Process peak"],
    await freshRounds(),
    ({ name, folder, count }) => {
      const run = signalbox("report", folder, "--json");
      return [name, (count / (run.ms / 1000)).toFixed(0), megabytes(run.megabytes)];
    },
  );
}

/** The loop that a policy's writer goes round: play two versions, compare them, try a change, look for habits. */
export async function benchSeeds(): Promise<void> {
  const games = [
    {
      game: "flatland",
      usual: "yielder",
      other: "timetable",
      edit: "3-:me=yielder",
      own: join(EXAMPLES, "free-exit.mjs"),
    },
    {
      game: "gridlock",
      usual: "dispatcher",
      other: "beeline",
      edit: "0-:me.dispatch=60",
      own: `exec:python3 "${join(EXAMPLES, "meter.py")}"`,
    },
  ];
  const header = [
    "Game",
    "play, 1,000 seeds",
    "play, 200 seeds, one seat an example policy",
    "compare, 200 pairs",
    "whatif, 200 episodes",
    "review, 100 episodes",
  ];
  await report("Many seeds, cold", header, games, ({ game, usual, other, edit, own }) => {
    const play = (first: string, count: number) => {
      const folder = mkdtempSync(join(SCRATCH, game));
      const seats = [first, usual, usual, usual].join();
      const run = signalbox(
        "play",
        game,
        "--seats",
        seats,
        "--seeds",
        `${SEED}-${SEED + BigInt(count - 1)}`,
        "-o",
        folder,
      );
      return { folder, perSecond: count / (run.ms / 1000) };
    };
    const [old, next, few] = [play(usual, 200), play(other, 200), play(other, 100)].map(
      ({ folder }) => folder,
    );
    return [
      game,
      `${play(other, 1000).perSecond.toFixed(0)} a second`,
      `${play(own, 200).perSecond.toFixed(0)} a second`,
      ms(signalbox("compare", old, next).ms),
      ms(signalbox("whatif", next, "--player", other, "--edit", edit).ms),
      ms(signalbox("review", few, "--player", other).ms),
    ];
  });
}
