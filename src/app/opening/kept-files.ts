import { noop, withTimeout } from "es-toolkit";
import { createStore, delMany, get, keys, set } from "idb-keyval";
import { writeReplay } from "../../../engine/actions/write.ts";
import { bytesOf } from "../../../engine/input/batch.ts";
import { encodeEpisode } from "../../../engine/link/codec.ts";
import type { ReplaySource } from "../address.ts";
import type { Loaded } from "./load.ts";
import type { LogFile } from "./log-file.ts";

const MOST_KEPT = 12;
/** Storage that does not answer must not keep a replay off the screen. */
const LONGEST_WAIT_MS = 2000;

interface KeptFile {
  name: string;
  bytes: Uint8Array;
  log?: LogFile;
}

const files = () => createStore("signalbox", "files");

/** The copy is rewritten, not the original, so no join token is stored. Null where it cannot be kept. */
export async function keepFile({ replay, log }: Loaded): Promise<ReplaySource | null> {
  const file = Date.now().toString(36);
  try {
    const kept: KeptFile = {
      name: replay.name,
      bytes: await writeReplay(replay),
      log: log && (await copyOf(log)),
    };
    const store = files();
    await withTimeout(() => set(file, kept, store), LONGEST_WAIT_MS);
    keys(store)
      .then((all) => delMany(all.slice(0, -MOST_KEPT), store))
      .catch(noop);
    return { file };
  } catch {
    // A sandboxed frame or a private window has no storage.
    return null;
  }
}

/** Gives a scanned file an address. The link in it opens anywhere; in this browser, the kept copy adds what a link leaves out. */
export async function addressFor(loaded: Loaded): Promise<ReplaySource> {
  // An episode too large for a link is still kept.
  const episode = await encodeEpisode(loaded.replay, { talk: false }).catch(() => undefined);
  return { ...(loaded.source ?? (await keepFile(loaded))), ...(episode && { episode }) };
}

/** A dropped file can be read only until it is next written. */
const copyOf = ({ file, replayPath }: LogFile): Promise<LogFile | undefined> =>
  bytesOf(file).then(
    (bytes) => ({ file: { name: file.name, from: new Blob([bytes as BlobPart]) }, replayPath }),
    () => undefined,
  );

export async function recallFile(key: string): Promise<KeptFile | undefined> {
  try {
    return await get<KeptFile>(key, files());
  } catch {
    return undefined;
  }
}
