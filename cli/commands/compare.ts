import { badSetting } from "../../engine/core/errors.ts";
import { compareBatches, comparePlayers } from "../../engine/report/paired/paired.ts";
import { leaningOf } from "../../engine/report/paired/figures.ts";
import { commandLine } from "../../engine/text/command-line.ts";
import { optionsAt, printComparisons } from "../batch/comparison-output.ts";
import { episodesIn } from "../batch/files.ts";
import { noteUnreadable, scanFiles, toArray, withPool } from "../batch/run.ts";
import { EXIT } from "../errors.ts";

interface Options {
  player?: string;
  against?: string;
  json?: boolean;
  failIfWorse?: boolean;
}

export async function run(
  oldInput: string,
  newInput: string | undefined,
  { player, against, json, failIfWorse }: Options,
): Promise<void> {
  if (newInput === undefined && (player === undefined || against === undefined)) {
    throw badSetting(
      "Compare two folders, as in `compare OLD NEW`, or two players of one, as in `compare FOLDER --player NEW --against OLD`.",
    );
  }
  const olds = await episodesIn([oldInput]);
  const episodes = [...olds, ...(newInput === undefined ? [] : await episodesIn([newInput]))];
  await withPool(episodes.length, async (pool) => {
    const rows = await toArray(scanFiles("lightRow", episodes, pool));
    noteUnreadable(rows);
    const comparisons =
      newInput === undefined
        ? comparePlayers(rows, against!, player!)
        : compareBatches(rows.slice(0, olds.length), rows.slice(olds.length), player, against);
    if (failIfWorse && comparisons.some(({ difference }) => leaningOf(difference) < 0))
      process.exitCode = EXIT.failed;

    const named = (file: string) => episodes.find(({ name }) => name === file)!;
    await printComparisons(comparisons, json, async (worse, index) => {
      if (worse.old === worse.new)
        return { firstDifference: null, decision: null, open: commandLine("view", worse.old) };
      const thread = pool.threads[index % pool.threads.length];
      const parting = await thread.run("parting", [named(worse.old), named(worse.new)]);
      return {
        ...parting,
        open: commandLine("view", worse.old, "--versus", worse.new, ...optionsAt(parting)),
      };
    });
  });
}
