import { existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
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
export const signalbox = (...args: string[]) => inNewProcess(COMMAND, ...args);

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
    ({ name, path, count }) => {
      const run = signalbox("report", path, "--json");
      return [name, (count / (run.ms / 1000)).toFixed(0), megabytes(run.megabytes)];
    },
  );
}

/** The loop that a policy's writer goes round: play two versions, compare them, try a change, look for habits. */
export async function benchSeeds(): Promise<void> {
  const meter = join(SCRATCH, "meter.mjs");
  writeFileSync(meter, "export default (view) => ({ dispatch: view.you.stalled_pct > 28 ? 70 : 100 });");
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
      own: meter,
    },
  ];
  const header = [
    "Game",
    "play, 1,000 seeds",
    "play, 400 seeds, one seat a module",
    "The same, with --reuse",
    "compare, 200 pairs",
    "whatif, 200 episodes",
    "review with tactics, 100 episodes",
    "ask, one episode",
  ];
  await report("Many seeds, cold", header, games, ({ game, usual, other, edit, own }) => {
    const play = (first: string, count: number, ...options: string[]) => {
      const folder = mkdtempSync(join(SCRATCH, game));
      const seats = [first, usual, usual, usual].join();
      const seeds = `${SEED}-${SEED + BigInt(count - 1)}`;
      const run = signalbox("play", game, "--seats", seats, "--seeds", seeds, "-o", folder, ...options);
      return { folder, rate: `${(count / (run.ms / 1000)).toFixed(0)} a second` };
    };
    const [old, next, few] = [play(usual, 200), play(other, 200), play(other, 100)].map(
      ({ folder }) => folder,
    );
    return [
      game,
      play(other, 1000).rate,
      play(own, 400).rate,
      play(own, 400, "--reuse").rate,
      ms(signalbox("compare", old, next).ms),
      ms(signalbox("whatif", next, "--player", other, "--edit", edit).ms),
      ms(signalbox("review", few, "--player", other).ms),
      ms(signalbox("ask", join(few, readdirSync(few)[0]), "--seat", other, "--policy", own).ms),
    ];
  });
}
