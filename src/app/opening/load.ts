import { noop } from "es-toolkit";
import type { PolicyLabels } from "../../../engine/core/episode.ts";
import { InputError } from "../../../engine/core/errors.ts";
import { addLabels } from "../../../engine/core/provenance.ts";
import { Replay } from "../../../engine/core/replay.ts";
import { parseAddress } from "../../../engine/input/address.ts";
import { bytesOf, type BatchFile } from "../../../engine/input/batch.ts";
import { fileNameIn, shareableUrl } from "../../../engine/input/url-privacy.ts";
import { fetchReplay } from "../../../engine/input/fetch.ts";
import { LABELS_HEADER } from "../../../engine/input/folder.ts";
import { isCompressed } from "../../../engine/input/inflate.ts";
import { readEpisode } from "../../../engine/input/read.ts";
import { LOG_HEADER, LOG_SUFFIX } from "../../../engine/policy/log.ts";
import { loadArt } from "../../board/games/index.ts";
import type { ReplaySource } from "../address.ts";
import { reportPhase } from "../host.ts";
import type { LogFile } from "./log-file.ts";

/** One try at opening something. `name` is what to call it if it fails. */
export interface Opening {
  name: string;
  lifetime: AbortController;
  report(name: string, received?: number, total?: number | null): void;
}

export interface Loaded {
  /** Not scanned yet. */
  replay: Replay;
  /** Null if it has no address that is safe to show. */
  source: ReplaySource | null;
  log?: LogFile;
}

/** Gets an episode from wherever it is. */
export type Loader = (opening: Opening) => Promise<Loaded>;

async function read(
  name: string,
  bytes: Uint8Array,
  source: ReplaySource | null,
  { log, labels }: { log?: LogFile; labels?: PolicyLabels },
): Promise<Loaded> {
  // A failure to load the art is reported when it is needed.
  const { game, episode } = await readEpisode(bytes, { onRecognised: (id) => void loadArt(id).catch(noop) });
  addLabels(episode, labels);
  return { replay: new Replay(game, episode, { name }), source, log };
}

export const fromBatch =
  (file: BatchFile): Loader =>
  async (opening) => {
    opening.report(file.name);
    const log = file.log && { file: file.log, replayPath: file.name };
    return read(file.name, await bytesOf(file), null, { log, labels: file.labels });
  };

export const fromFile = (file: File): Loader => fromBatch({ name: file.name, from: file });

export const fromSource =
  (source: ReplaySource): Loader =>
  async (opening) => {
    if (source.replay) return fromAddress(source.replay, opening);
    const kept = source.file && (await (await import("./kept-files.ts")).recallFile(source.file));
    if (kept) return read(kept.name, kept.bytes, source, kept);
    if (source.episode) return fromLink(source.episode, opening);
    throw new InputError(
      "bad-link",
      "This address names a file that this browser does not have. Drop the file here.",
    );
  };

/** An exported page opens at the moment it was made, which is added to `params` unless they name a tick. */
export const fromEmbedded =
  (json: string, params: URLSearchParams): Loader =>
  async () => {
    const embedded = await (await import("../../../engine/link/embedded.ts")).readEmbedded(json);
    if (!embedded) throw new Error("This page holds no replay.");
    if (!params.has("t")) for (const [key, value] of embedded.params) params.append(key, value);
    const { game, episode, name = "Exported replay" } = embedded;
    return { replay: new Replay(game, episode, { name }), source: {} };
  };

async function fromLink(data: string, opening: Opening): Promise<Loaded> {
  opening.report("the link");
  const { decodeEpisode } = await import("../../../engine/link/codec.ts");
  const { game, episode, name = "Shared episode" } = await decodeEpisode(data);
  return { replay: new Replay(game, episode, { name }), source: { episode: data } };
}

async function fromAddress(text: string, opening: Opening): Promise<Loaded> {
  const address = parseAddress(text, location.href);
  if (address.kind === "episode") return fromLink(address.data, opening);

  const { url } = address;
  const name = fileNameIn(url);
  opening.report(name);
  reportPhase("replay_fetch_start");
  let log: LogFile | undefined;
  let labels: PolicyLabels | undefined;
  const bytes = await fetchReplay(url, {
    signal: opening.lifetime.signal,
    onHeaders(headers) {
      const replayPath = new URLSearchParams(headers.get(LOG_HEADER) ?? "").get("path");
      if (replayPath) log = { file: { name, from: url + LOG_SUFFIX }, replayPath };
      labels = new URLSearchParams(headers.get(LABELS_HEADER) ?? "").getAll("label");
    },
    onProgress: (received, total) => opening.report(name, received, total),
  });
  reportPhase("replay_fetch_end", { bytes: bytes.length, compressed: isCompressed(bytes) });
  return read(name, bytes, shareableUrl(url) ? { replay: url } : null, { log, labels });
}
