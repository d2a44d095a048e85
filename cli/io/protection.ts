/** The one rule for what a command may replace. */
import { accessSync, constants, fstatSync, type BigIntStats } from "node:fs";
import { dirname } from "node:path";
import { attempt, uniq } from "es-toolkit";
import { hasSamePlayers, lineUpOf, type LineUp } from "../../engine/actions/line-up.ts";
import { InputError } from "../../engine/core/errors.ts";
import { gameNamed } from "../../engine/games/index.ts";
import { readEpisode } from "../../engine/input/read.ts";
import { isExportedPage } from "../../engine/link/page.ts";
import { logNamesOf } from "../../engine/policy/log.ts";
import { readBytes } from "./input.ts";
import { indexesAbove, nearestExisting, STANDARD_STREAM, statsOf } from "./paths.ts";

/** What is to be written. */
export type Content = LineUp | "page";

/** Tells the files that a command reads, with their policy logs and indexes, by whatever name or link. A path may lead into an archive. */
export function isAmong(inputs: string[]): (file: BigIntStats) => boolean {
  const identity = (stats?: BigIntStats) => `${stats?.dev}:${stats?.ino}`;
  const statsOfInput = (input: string) =>
    input === STANDARD_STREAM ? fstatSync(0, { bigint: true }) : statsOf(nearestExisting(input));
  const logs = inputs.flatMap(logNamesOf).map(statsOf);
  const indexes = uniq(inputs.map(dirname)).flatMap(indexesAbove).map(statsOf);
  const files = new Set([...inputs.map(statsOfInput), ...logs, ...indexes].map(identity));
  return (file) => files.has(identity(file));
}

/** A file is checked before the work and again before it is replaced, and is read again only if it has changed. */
const contents = new Map<string, Content | null>();

/**
 * Why it takes `--force` to replace this file, if it does. An episode may have cost money, and may not come out the
 * same again, so it gives way only to another go at the same thing: its kind, game and players.
 */
export async function protectionOf(
  path: string,
  stats: BigIntStats,
  content: Content,
): Promise<string | null> {
  // The superuser may write to any file, so the mode counts as well as the permission.
  const [refusal] = attempt(() => accessSync(path, constants.W_OK));
  if (refusal || (stats.mode & 0o222n) === 0n) return "is read-only";
  if (stats.size === 0n) return null;
  const version = [path, stats.ino, stats.size, stats.ctimeNs].join();
  if (!contents.has(version)) contents.set(version, await contentOf(path));
  const old = contents.get(version);
  if (!old) return "is no replay or page that Signalbox can open";
  if (old !== "page" && old.kind === "recording") return "is a recording that Signalbox did not make";
  const change = `is ${described(old)}, and this would put ${described(content)} in its place`;
  if (old === "page" || content === "page") return old === content ? null : change;
  if (old.kind !== content.kind || old.game !== content.game) return change;
  if (hasSamePlayers(old, content)) return null;
  return `was played by ${playersText(old)}, and this is by ${playersText(content)}`;
}

async function contentOf(path: string): Promise<Content | null> {
  let bytes: Uint8Array | undefined;
  try {
    bytes = await readBytes(path);
    return lineUpOf((await readEpisode(bytes, { borrows: true })).episode);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return bytes && isExportedPage(bytes) ? "page" : null;
  }
}

function described(content: Content): string {
  if (content === "page") return "an exported page";
  const { title } = gameNamed(content.game);
  return content.kind === "what-if" ? `a ${title} what-if` : `a played ${title} episode`;
}

function playersText({ players }: LineUp): string {
  const names = players.map((player) => player ?? "a baseline");
  return uniq(names).length === 1 ? `${names[0]} in every seat` : names.join(",");
}
