import { createStore, delMany, get, keys, set } from "idb-keyval";
import type { Replay } from "../../../engine/core/replay.ts";
import { encodeEpisode } from "../../../engine/link/codec.ts";
import type { Source } from "../address.ts";
import { quickThread } from "../worker/threads.ts";

const MOST_KEPT = 12;

interface KeptFile {
  name: string;
  bytes: Uint8Array;
}

const files = () => createStore("signalbox", "files");

/**
 * Gives a dropped file an address. The link in it opens anywhere; in this browser, the kept copy adds
 * what a link leaves out. The copy is rewritten, not the original, so no join token is stored.
 */
export async function addressFor(replay: Replay): Promise<Source> {
  // An episode too large for a link is still kept.
  const episode = await encodeEpisode(replay, { talk: false }).catch(() => undefined);
  const file = Date.now().toString(36);
  try {
    const store = files();
    const bytes = await quickThread.run("write", [replay.episode]);
    await set(file, { name: replay.name, bytes } satisfies KeptFile, store);
    await delMany((await keys(store)).slice(0, -MOST_KEPT), store);
    return episode ? { file, episode } : { file };
  } catch {
    // A sandboxed frame or a private window has no storage, and the link alone will do.
    return { episode };
  }
}

export async function recallFile(key: string): Promise<KeptFile | undefined> {
  try {
    return await get<KeptFile>(key, files());
  } catch {
    return undefined;
  }
}
