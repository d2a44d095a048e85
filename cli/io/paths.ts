/** What an argument names: a file, an address or a standard stream. */
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import type { BigIntStats } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { attempt } from "es-toolkit";
import { badSetting } from "../../engine/core/errors.ts";
import { isEpisodeId } from "../../engine/input/address.ts";
import { INDEX_NAME } from "../../engine/input/folder.ts";
import { addressLabel } from "../../engine/input/url-privacy.ts";

export const STANDARD_STREAM = "-";

/** A scheme has two letters at least, so `C:` is a drive. An episode's id gets the advice that an address would. */
export const isAddress = (input: string): boolean =>
  (/^\s*<?[a-z][a-z\d+.-]+:/i.test(input) || isEpisodeId(input)) && !statsOf(input);

/** What to call a path or an address in results. One that names no file may be a URL, even without its scheme. */
export const labelOf = (input: string): string => (statsOf(input) ? input : addressLabel(input));

/** Node puts U+FFFD for the bytes of a name that are not UTF-8, and then finds no such file. This finds the bytes. */
export function onDisk(path: string): string | Buffer {
  if (!path.includes("\uFFFD") || existsSync(path)) return path;
  const folder = Buffer.concat([Buffer.from(onDisk(dirname(path))), Buffer.from(sep)]);
  const names = readdirSync(folder, "buffer").filter((name) => name.toString() === basename(path));
  if (names.length <= 1) return names.length === 1 ? Buffer.concat([folder, names[0]]) : path;
  throw badSetting(
    `Cannot read ${path}: its name is not UTF-8, and cannot be told from another's. Rename it.`,
  );
}

/** A path that cannot be looked at is passed on, so that reading it gives the reason. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(onDisk(path), { bigint: true });
  } catch {
    return undefined;
  }
}

/** The path itself, or else the nearest one above it that exists. */
export const nearestExisting = (path: string): string =>
  statsOf(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** Where a path leads through any links, though nothing may be there yet. Throws if it cannot be followed. */
export function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return realpathSync.native(path);
  const folder = targetOf(dirname(path));
  const [, link] = attempt(() => readlinkSync(path));
  return link ? targetOf(resolve(folder, link)) : join(folder, basename(path));
}

/** A file's first bytes. None if it cannot be read, and reading it whole will give the reason. */
export function headOf(path: string, length: number): Uint8Array {
  const head = new Uint8Array(length);
  try {
    const file = openSync(onDisk(path), "r");
    const read = readSync(file, head);
    closeSync(file);
    return head.subarray(0, read);
  } catch {
    return new Uint8Array();
  }
}

/** The indexes in a folder and above it, the nearest first. */
export function indexesAbove(folder: string): string[] {
  const [path, parent] = [resolve(folder, INDEX_NAME), resolve(folder, "..")];
  const above = parent === resolve(folder) ? [] : indexesAbove(parent);
  return statsOf(path)?.isFile() ? [path, ...above] : above;
}
