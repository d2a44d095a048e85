import { noop } from "es-toolkit";
import { parseAddress, shareableUrl } from "../../../engine/input/address.ts";
import { fetchReplay } from "../../../engine/input/fetch.ts";
import { isCompressed } from "../../../engine/input/inflate.ts";
import { checkFileSize } from "../../../engine/input/limits.ts";
import { readEpisode } from "../../../engine/input/read.ts";
import type { Episode } from "../../../engine/core/episode.ts";
import { InputError } from "../../../engine/core/errors.ts";
import type { Game } from "../../../engine/core/game.ts";
import { loadArt } from "../../board/games/index.ts";
import type { Source } from "../state/run.ts";
import { setState } from "../state/store.ts";
import { reportPhase } from "./host.ts";

export interface Loaded {
  name: string;
  game: Game;
  episode: Episode;
  /** Null if it has no address that is safe to show. */
  source: Source | null;
}

/** Gets an episode from wherever it is. */
export type Loader = (signal: AbortSignal) => Promise<Loaded>;

/** A failure to load the art is reported when it is needed. */
const read = (bytes: Uint8Array) => readEpisode(bytes, (game) => void loadArt(game).catch(noop));

export const fromFile =
  (file: File): Loader =>
  async () => {
    setState({ loading: { name: file.name, received: 0, total: null } });
    checkFileSize(file.size);
    return {
      name: file.name,
      source: null,
      ...(await read(new Uint8Array(await file.arrayBuffer()))),
    };
  };

export const fromSource =
  (source: Source): Loader =>
  async (signal) => {
    setState({ loading: { name: "the replay", received: 0, total: null } });
    if (source.replay) return fromAddress(source.replay, signal);
    const kept = source.file && (await (await import("./kept-files.ts")).recallFile(source.file));
    if (kept) return { name: kept.name, source, ...(await read(kept.bytes)) };
    if (source.episode) return fromLink(source.episode);
    throw new InputError(
      "bad-link",
      "This address names a file that this browser does not have. Drop the file here.",
    );
  };

async function fromLink(data: string): Promise<Loaded> {
  const { decodeEpisode } = await import("../../../engine/link/codec.ts");
  return { name: "Shared episode", source: { episode: data }, ...(await decodeEpisode(data)) };
}

async function fromAddress(text: string, signal: AbortSignal): Promise<Loaded> {
  const address = parseAddress(text, location.href);
  if (address.kind === "episode") return fromLink(address.data);

  const { url } = address;
  const { pathname, host } = new URL(url);
  const name = pathname.split("/").pop() || host;
  reportPhase("replay_fetch_start");
  const bytes = await fetchReplay(url, {
    signal,
    onProgress: (received, total) => signal.aborted || setState({ loading: { name, received, total } }),
  });
  reportPhase("replay_fetch_end", { bytes: bytes.length, compressed: isCompressed(bytes) });
  const safeUrl = shareableUrl(url);
  return { name, source: safeUrl ? { replay: safeUrl } : null, ...(await read(bytes)) };
}
