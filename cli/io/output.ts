import { constants, fstatSync, mkdirSync, statSync, type BigIntStats } from "node:fs";
import { access, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { badSetting, InputError } from "../../engine/core/errors.ts";
import { isArchive } from "../../engine/input/archive.ts";
import { readEpisode } from "../../engine/input/read.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { systemError } from "../errors.ts";
import { labelOf, readBytes, STANDARD_STREAM, statsOf } from "./input.ts";
import { note, write } from "./print.ts";

export interface OutputOptions {
  /** Replace even a file that is protected. */
  force?: boolean;
  /** Never replaced, by whatever name. */
  input?: string;
}

/** Writes the whole file or none of it. */
export async function writeOutput(
  path: string,
  data: string | Uint8Array,
  options: OutputOptions,
): Promise<void> {
  if (path === STANDARD_STREAM) return write(data);
  await saveFile(path, Buffer.from(data), options);
  note(`Wrote ${path}.`);
}

async function saveFile(path: string, data: Buffer, { force, input }: OutputOptions): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    // Renaming a new file over a device or a pipe would replace it.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    if (existing && input && isSameFile(existing, input))
      throw badSetting(`${path} is the input, which is never overwritten. Give -o another name.`);
    if (existing && Number(existing.size) === data.length && data.equals(await readBytes(path))) return;
    const protection = existing && !force && (await protectionOf(path, existing, data));
    if (protection)
      throw badSetting(`${path} ${protection}. Give -o another name, or add --force to replace it.`);
    writeFileAtomic.sync(path, data, { fsync: existing !== undefined });
  } catch (error) {
    throw systemError(error, `write ${labelOf(path)}`, "Give -o a file in a folder that you can write to.");
  }
}

/** Writes one of a batch's files, and makes its folders. */
export async function saveInFolder(path: string, data: Uint8Array, options: OutputOptions): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw systemError(error, `make the folder ${dirname(path)}`, "Give -o a folder that you can write to.");
  }
  await saveFile(path, Buffer.from(data.buffer, data.byteOffset, data.length), options);
}

function isSameFile({ dev, ino }: BigIntStats, input: string): boolean {
  const source = input === STANDARD_STREAM ? fstatSync(0, { bigint: true }) : statsOf(input);
  return source?.dev === dev && source.ino === ino;
}

/** Why a file must not be lost, if it must not. A replay that does not open may be the only copy of a recording. */
async function protectionOf(path: string, { mode }: BigIntStats, data: Buffer): Promise<string | null> {
  // The superuser may write to any file, so the mode counts as well as the permission.
  if (
    (mode & 0o222n) === 0n ||
    (await access(path, constants.W_OK).then(
      () => false,
      () => true,
    ))
  )
    return "is read-only";
  try {
    const bytes = await readBytes(path);
    if (isArchive(bytes)) return "is an archive, which may hold recordings";
    const isOwn =
      (await readEpisode(bytes)).episode.madeBy === "signalbox" || (await isUnmarkedCopy(bytes, data));
    return isOwn ? null : "is a recording that Signalbox did not make";
  } catch (error) {
    const isNoReplay = error instanceof InputError && ["empty", "not-a-replay"].includes(error.code);
    return isNoReplay ? null : "may be a recording, though Signalbox cannot open it";
  }
}

/** A file that differs from its replacement only in lacking our mark, as the first release's `play` left it, loses nothing. */
const isUnmarkedCopy = (existing: Uint8Array, data: Uint8Array): Promise<boolean> =>
  readEpisode(data).then(
    async ({ episode }) =>
      Buffer.compare(existing, await writeReplay({ episode: { ...episode, madeBy: "game" } })) === 0,
    () => false,
  );
