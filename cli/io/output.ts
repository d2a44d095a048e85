import { constants, fstatSync, mkdirSync, statSync, type BigIntStats } from "node:fs";
import { access, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { badSetting } from "../../engine/core/errors.ts";
import { systemError } from "../errors.ts";
import { labelOf, STANDARD_STREAM, statsOf } from "./paths.ts";
import { readBytes } from "./input.ts";
import { note, write } from "./print.ts";
import { protectionOf } from "./protection.ts";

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

/** Refuses now what `writeOutput` would refuse later, after work that may take an hour or cost money. */
export async function checkOutput(path: string | undefined, options: OutputOptions): Promise<void> {
  if (path === undefined || path === STANDARD_STREAM) return;
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    if (existing?.isFile()) await checkReplaceable(path, existing, Buffer.alloc(0), options);
    // Opening a folder to write fails, and for the right reason.
    if (existing?.isDirectory()) await writeFile(path, "");
    if (!existing) await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw writeError(error, path);
  }
}

const writeError = (error: unknown, path: string) =>
  systemError(error, `write ${labelOf(path)}`, "Give -o a file in a folder that you can write to.");

/** False if the file holds `data` already. Throws if it must not be replaced. */
async function checkReplaceable(
  path: string,
  existing: BigIntStats,
  data: Buffer,
  { force, input }: OutputOptions,
) {
  if (input && isSameFile(existing, input))
    throw badSetting(`${path} is the input, which is never overwritten. Give -o another name.`);
  if (Number(existing.size) === data.length && data.equals(await readBytes(path))) return false;
  const protection = !force && (await protectionOf(path, existing, data));
  if (protection)
    throw badSetting(`${path} ${protection}. Give -o another name, or add --force to replace it.`);
  return true;
}

async function saveFile(path: string, data: Buffer, options: OutputOptions): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    // Renaming a new file over a device or a pipe would replace it.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    if (existing && !(await checkReplaceable(path, existing, data, options))) return;
    writeFileAtomic.sync(path, data, { fsync: existing !== undefined });
  } catch (error) {
    throw writeError(error, path);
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
