/** The files of a batch, as the page and the command both list them. */
import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/limits.ts";
import { fetchReplay } from "./fetch.ts";
import { episodesAmong, type PolicyLabels } from "./folder.ts";

/** One file of a batch. It crosses to a thread, and its bytes are read only when they are needed. */
export interface BatchFile {
  /** What results call it. */
  name: string;
  /** A string is a URL or, in Node, a path. A `link` is a Signalbox link that holds its episode. */
  from: string | Blob | { link: string };
  labels?: PolicyLabels;
  /** The policy log that lies beside it. */
  log?: BatchFile;
  /** Why it cannot be read, where that is known already. */
  problem?: string;
}

/** Gives the bytes that a string names. */
export type Read = (place: string) => Promise<Uint8Array>;

export async function bytesOf({ from, problem }: BatchFile, read: Read = fetchReplay): Promise<Uint8Array> {
  if (problem) throw new InputError("malformed", problem);
  if (typeof from === "string") return read(from);
  if ("link" in from)
    throw new InputError(
      "bad-address",
      "A link that holds its episode cannot join a table. View it on its own.",
    );
  checkFileSize(from.size);
  return new Uint8Array(await from.arrayBuffer());
}

export const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);

export const episodesOf = (files: BatchFile[], read?: Read): Promise<BatchFile[]> =>
  episodesAmong(files, (file) => bytesOf(file, read));
