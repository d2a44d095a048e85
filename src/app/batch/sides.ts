import type { Parting } from "../../../engine/analysis/compare.ts";
import { countBy, uniqBy } from "es-toolkit";
import { unversioned } from "../../../engine/core/episode.ts";
import { memoizeWeakly } from "../../../engine/core/memoize.ts";
import type { BatchFile } from "../../../engine/input/batch.ts";
import { compareBatches, comparePlayers } from "../../../engine/report/paired/paired.ts";
import type { BatchComparison } from "../../../engine/report/paired/figures.ts";
import type { EpisodeRow } from "../../../engine/report/rows/row.ts";
import { quickThread } from "../worker/threads.ts";
import { playersIn } from "./rows.ts";
import { shortName, table, type Table } from "./table.ts";

/** The two things that are compared, and what else could be. */
export interface Sides {
  by: "folders" | "players";
  choices: string[];
  /** Undefined where there are not two to choose from. */
  old: string | undefined;
  new: string | undefined;
}

const OLD_NAME = /(^|[^a-z])(old|before|base(line)?)([^a-z]|$)/i;
const NEW_NAME = /(^|[^a-z])(new|after)([^a-z]|$)/i;
/** Past this, folders of one episode are a download's artefacts or local runs, and no sides. */
const MOST_LONE_FOLDERS = 4;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The folders that the paths are in, each with its last separator. One that only repeats its parent is left out. */
export function foldersAmong(files: string[]): string[] {
  const above = (file: string) => [...file.matchAll(/[/\\]/g)].map(({ index }) => file.slice(0, index + 1));
  const counts = countBy(files.flatMap(above), (folder) => folder);
  const folders = Object.keys(counts).filter(
    (folder) => counts[folder] !== counts[above(folder).at(-2) ?? ""],
  );
  const depthOf = (folder: string) => above(folder).length;
  const tops = folders.filter((folder) => depthOf(folder) === 1);
  return folders
    .filter((folder) => counts[folder] > 1 || (tops.length <= MOST_LONE_FOLDERS && depthOf(folder) === 1))
    .sort((a, b) => depthOf(a) - depthOf(b) || inOrder(a, b));
}

/** Whatever the user has not chosen is guessed: by name, or else by order. */
export function chosenSides(state: Table, folders: string[]): Sides {
  const players = playersIn(state);
  // Unasked, nobody is set against a mere partner or rival: only against another version.
  const hasVersions = uniqBy(players, unversioned).length < players.length;
  const by = state.by ?? (folders.length < 2 && (hasVersions || state.oldPlayer) ? "players" : "folders");
  if (by === "folders") {
    const [chosenOld, chosenNew] = [state.oldFolder, state.newFolder].map((name) =>
      folders.find((folder) => folder === name),
    );
    const free = folders.filter((folder) => folder !== chosenNew);
    const old = chosenOld ?? free.find((folder) => OLD_NAME.test(folder)) ?? free.at(0);
    const others = folders.filter((folder) => folder !== old);
    return {
      by,
      choices: folders,
      old,
      new: chosenNew ?? others.find((folder) => NEW_NAME.test(folder)) ?? others.at(0),
    };
  }
  const free = players.filter((name) => name !== state.oldPlayer);
  const versioned = free.filter((name) => name !== unversioned(name)).sort(inOrder);
  const earlier = (name: string) =>
    versioned.findLast((other) => unversioned(other) === unversioned(name) && inOrder(other, name) < 0);
  const chosen = state.newPlayer ?? free.find((name) => name === state.player);
  const next = chosen ?? versioned.findLast(earlier) ?? free.at(state.oldPlayer ? 0 : 1);
  const old = state.oldPlayer ?? (next && earlier(next)) ?? players.find((name) => name !== next);
  return { by, choices: players, old, new: next };
}

/** What `signalbox compare` gives. Throws `InputError` if nothing can be compared. */
export function compareSides(
  rows: EpisodeRow[],
  by: Sides["by"],
  [old, next]: string[],
  [oldPlayer, player]: (string | undefined)[],
): BatchComparison[] {
  if (by === "players") return comparePlayers(rows, old, next);
  const within = (folder: string) => rows.filter(({ file }) => shortName(file).startsWith(folder));
  return compareBatches(within(old), within(next), player, oldPlayer);
}

/** By the first file and then the second, and only for as long as their table lasts. */
const partings = memoizeWeakly((first: BatchFile) =>
  memoizeWeakly((second: BatchFile) => quickThread.run("parting", [first, second])),
);

/** The tick at which two files first differ, or null if they never do. */
export function partingOfFiles(...files: [string, string]): Promise<Parting> {
  const [first, second] = files.map((file) => table().entries.get(file)!);
  return partings(first)(second);
}
