import { isLocalUrl } from "../../../../engine/input/address.ts";
import { encodeEpisode } from "../../../../engine/link/codec.ts";
import { episodeLink, type TalkChoice } from "../../../../engine/link/link.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { appendSource, writeView } from "../../../app/state/address.ts";
import type { Source } from "../../../app/state/run.ts";
import type { State } from "../../../app/state/store.ts";

/** The replay's own URL, if a teammate could fetch it too. */
export const publicUrlOf = (source: Source | null): string | null =>
  source?.replay && !isLocalUrl(source.replay) ? source.replay : null;

/** The view, with any second replay named in a way that works away from this browser. */
export async function sharedParams(state: State, selfContained: boolean): Promise<URLSearchParams> {
  const params = writeView(state);
  const { versus, other } = state;
  if (versus && other?.replay) {
    const replay = selfContained ? null : publicUrlOf(versus);
    appendSource(
      params,
      "versus",
      replay ? { replay } : { episode: await encodeEpisode(other.replay, { talk: false }) },
    );
  }
  return params;
}

export interface LinkOptions {
  viewer: string;
  /** Null makes a link that holds the episode. */
  replayUrl: string | null;
  talk: TalkChoice;
}

/** `talk` says whether the receiver gets radio and notes. */
export async function shareLink(state: State, replay: Replay, { viewer, replayUrl, talk }: LinkOptions) {
  const params = await sharedParams(state, replayUrl === null);
  if (replayUrl === null) return episodeLink(replay, viewer, params, talk);
  // The view goes first here too: a link cut short then fails to fetch, and never opens without its edits.
  appendSource(params, "base", { replay: replayUrl });
  return { url: `${viewer}#${params}`, talk: true };
}
