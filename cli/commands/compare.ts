import { firstDifference } from "../../engine/analysis/compare.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { compareBatches, comparePlayers } from "../../engine/report/paired.ts";
import { commandLine } from "../batch/command-line.ts";
import { printComparisons } from "../batch/comparison-output.ts";
import { sourcesIn } from "../batch/files.ts";
import { noteUnreadable, scanSources, toArray } from "../batch/pool.ts";
import { openSource } from "../batch/tasks.ts";

interface Options {
  player?: string;
  against?: string;
  json?: boolean;
}

export async function run(
  oldInput: string,
  newInput: string | undefined,
  { player, against, json }: Options,
): Promise<void> {
  if (newInput === undefined ? player === undefined || against === undefined : against !== undefined) {
    throw badSetting(
      "Compare two folders, as in `compare OLD NEW`, or two players of one, as in `compare FOLDER --player NEW --against OLD`.",
    );
  }
  const olds = await sourcesIn([oldInput]);
  const sources = [...olds, ...(newInput === undefined ? [] : await sourcesIn([newInput]))];
  const rows = await toArray(scanSources("compare", sources));
  noteUnreadable(rows);
  const comparisons =
    player !== undefined && against !== undefined
      ? comparePlayers(rows, against, player)
      : compareBatches(rows.slice(0, olds.length), rows.slice(olds.length), player);

  const reopen = (file: string) => openSource(sources.find(({ name }) => name === file)!);
  await printComparisons(comparisons, json, async (worse) => {
    if (worse.old === worse.new) return { firstDifference: null, open: commandLine("view", worse.old) };
    const tick = firstDifference(await reopen(worse.old), await reopen(worse.new));
    return {
      firstDifference: tick,
      open: commandLine("view", worse.old, "--versus", worse.new, "--tick", String(tick ?? 0)),
    };
  });
}
