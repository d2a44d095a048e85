import { partingOf } from "../analysis/compare.ts";
import type { Replay } from "../core/replay.ts";
import { byName, episodesOf, type BatchFile } from "../input/batch.ts";
import { withoutLitter } from "../input/folder.ts";
import { checkReplay, skimReplay } from "../input/read.ts";
import { tryTactics, type TriedEpisode } from "../report/tactics/player-review.ts";
import { lineOf, packRow } from "../report/rows/packed-row.ts";
import { lightRowOf, rowOf, unreadableRow, verdictOf } from "../report/rows/row.ts";
import { openFile, replayOrRow, type Opener, type Platform } from "./platform.ts";

/** The jobs that list a batch's files, and sum each up. */
export function batchJobs(platform: Platform) {
  const summed = <Row>(file: BatchFile, opener: Opener, rowFrom: (name: string, replay: Replay) => Row) =>
    openFile(platform, file, opener)
      .then((replay) => rowFrom(file.name, replay))
      .catch((error) => unreadableRow(file.name, error));

  return {
    /** The episodes among what was dropped, by name. An archive opens as a folder, unless it is inside one. */
    async episodesIn(dropped: BatchFile[]) {
      const { filesInArchive, holdsArchive } = await import("../input/archive.ts");
      const expanded = withoutLitter(dropped).map(async (file) => {
        const { name, from } = file;
        const opens = from instanceof Blob && !name.includes("/") && (await holdsArchive(from));
        return opens ? filesInArchive(name, from) : file;
      });
      return episodesOf((await Promise.all(expanded)).flat().sort(byName), platform.read);
    },

    verdict: (file: BatchFile) => summed(file, checkReplay, verdictOf),
    lightRow: (file: BatchFile) => summed(file, checkReplay, lightRowOf),
    rowLine: (file: BatchFile) => summed(file, skimReplay, rowOf).then(lineOf),
    packedRow: (file: BatchFile) => summed(file, skimReplay, rowOf).then(packRow),

    parting: async (first: BatchFile, second: BatchFile) =>
      partingOf(await openFile(platform, first, checkReplay), await openFile(platform, second, checkReplay)),

    async tactics(file: BatchFile, player: string): Promise<TriedEpisode> {
      const replay = await replayOrRow(platform, file, checkReplay);
      if (!("episode" in replay)) return { row: replay, tried: null };
      return tryTactics(file.name, replay, player);
    },
  };
}
