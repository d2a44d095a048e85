import { accessSync, constants, type BigIntStats } from "node:fs";
import { attempt } from "es-toolkit";
import { isBaselinePlay } from "../../engine/actions/play.ts";
import { InputError } from "../../engine/core/errors.ts";
import { GAMES } from "../../engine/games/index.ts";
import { isArchive } from "../../engine/input/archive.ts";
import { readEpisode } from "../../engine/input/read.ts";
import { readBytes } from "./input.ts";

/** Why a file must not be replaced by `data`, if it must not. */
export async function protectionOf(
  path: string,
  { mode }: BigIntStats,
  data: Buffer,
): Promise<string | null> {
  // The superuser may write to any file, so the mode counts as well as the permission.
  const [refusal] = attempt(() => accessSync(path, constants.W_OK));
  if (refusal || (mode & 0o222n) === 0n) return "is read-only";
  try {
    const bytes = await readBytes(path);
    if (isArchive(bytes)) return "is an archive, which may hold recordings";
    const { episode } = await readEpisode(bytes);
    if (episode.madeBy === "game" && !(await isBaselinePlay(episode, bytes)))
      return "is a recording that Signalbox did not make";
    // As in `export -o round/*.replay`. A policy's episode may have cost money, and may not come out the same again.
    return GAMES.some((game) => game.claims(data))
      ? null
      : "is a replay, and this would put a page in its place";
  } catch (error) {
    // A replay that does not open may be the only copy of a recording.
    const isNoReplay = error instanceof InputError && ["empty", "not-a-replay"].includes(error.code);
    return isNoReplay ? null : "may be a recording, though Signalbox cannot open it";
  }
}
