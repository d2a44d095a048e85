import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { Replay } from "../../../engine/core/replay.ts";
import { bytesOf } from "../../../engine/input/batch.ts";
import { encodeEpisode } from "../../../engine/link/codec.ts";
import type { Source } from "../address.ts";
import { quickThread } from "../worker/threads.ts";
import type { LogFile } from "./log-file.ts";

const MOST_KEPT = 12;

interface KeptFile {
  name: string;
  bytes: Uint8Array;
  log?: LogFile;
}

const files = () => createStore("signalbox", "files");

/**
 * Gives a dropped file an address. The link in it opens anywhere; in this browser, the kept copy adds
 * what a link leaves out. The copy is rewritten, not the original, so no join token is stored.
 */
export async function addressFor(replay: Replay, log?: LogFile): Promise<Source> {
  // An episode too large for a link is still kept.
  const episode = await encodeEpisode(replay, { talk: false }).catch(() => undefined);
  const file = Date.now().toString(36);
  try {
    const store = files();
    const bytes = await quickThread.run("write", [replay.episode]);
    await set(file, { name: replay.name, bytes, log: log && (await copyOf(log)) } satisfies KeptFile, store);
    await delMany((await keys(store)).slice(0, -MOST_KEPT), store);
    return episode ? { file, episode } : { file };
  } catch {
    // A sandboxed frame or a private window has no storage, and the link alone will do.
    return { episode };
  }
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
