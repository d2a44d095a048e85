import { addLabels } from "../core/provenance.ts";
import type { Replay } from "../core/replay.ts";
import { bytesOf, type BatchFile, type Read } from "../input/batch.ts";
import { openAddress, openReplay } from "../open.ts";
import type { PolicyHost } from "../policy/contract.ts";
import { unreadableRow } from "../report/rows/row.ts";

/** What differs between a browser's threads and Node's. */
export interface Platform {
  read: Read;
  /** Runs users' policies. With `reuse`, a process plays many episodes. */
  policyHost?: (reuse?: boolean) => PolicyHost;
  /** Tells what users' policies will be called, without running them. */
  namingHost?: PolicyHost;
  /** Ends whatever the jobs have left running. */
  finish?: () => Promise<void>;
  /** Hears of each replay that experiments are about to run on. */
  onAdopted?: (replay: Replay) => void;
}

export type Opener = (bytes: Uint8Array) => Promise<Replay>;

export async function openFile(
  { read }: Platform,
  file: BatchFile,
  opener: Opener = openReplay,
): Promise<Replay> {
  const { from } = file;
  if (typeof from === "object" && "link" in from) return (await openAddress(from.link)).replay;
  const replay = await opener(await bytesOf(file, read));
  addLabels(replay.episode, file.labels);
  return replay;
}

/** A file that cannot be read is a row with its reason, and does not stop its batch. */
export const replayOrRow = (platform: Platform, file: BatchFile, opener?: Opener) =>
  openFile(platform, file, opener).catch((error) => unreadableRow(file.name, error));
