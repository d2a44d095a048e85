import { fileNameIn } from "./input/url-privacy.ts";
import { decodeEpisode } from "./link/codec.ts";
import { replayOf, type Replay } from "./core/replay.ts";
import { parseAddress } from "./input/address.ts";
import { fetchReplay, type FetchOptions } from "./input/fetch.ts";
import { readEpisode } from "./input/read.ts";

/** Reads, checks and analyses a replay file: plain, gzip or zlib. Rejects with an `InputError`. */
export async function openReplay(bytes: Uint8Array | ArrayBuffer): Promise<Replay> {
  // Not `instanceof`, which fails for a buffer from another frame or context.
  if (typeof bytes.byteLength !== "number") {
    throw new TypeError("openReplay takes a file's bytes, as a Uint8Array or an ArrayBuffer.");
  }
  const { game, episode } = await readEpisode(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
  return replayOf(game, episode);
}

/** A recording, and the view of it that a link asks for. A what-if's edits are in `params`. */
export interface Opened {
  replay: Replay;
  params: URLSearchParams;
}

/** Opens a replay's URL, a watch link, an s3:// address or a Signalbox link. */
export async function openAddress(text: string, options?: FetchOptions): Promise<Opened> {
  const address = parseAddress(text);
  const { game, episode, name } =
    address.kind === "episode"
      ? await decodeEpisode(address.data)
      : { ...(await readEpisode(await fetchReplay(address.url, options))), name: fileNameIn(address.url) };
  return { replay: replayOf(game, episode, { name }), params: address.params };
}
