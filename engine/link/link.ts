import { viewParams } from "../input/address.ts";
import type { Replay } from "../core/replay.ts";
import { encodeEpisode } from "./codec.ts";

/** What chat programs pass on whole. */
export const SAFE_LINK_LENGTH = 2000;

/** Whether a link carries radio, notes, latencies and failure details. */
export type TalkChoice = "if-it-fits" | "always" | "never";

/** Two replays side by side are told apart by their names, so only then is a name passed on. */
export const isComparison = (params: URLSearchParams) => params.has("versus") || params.has("versus-episode");

/** A link to the viewer at `base` that holds the whole episode, and opens on the view in `params`. */
export async function episodeLink(
  replay: Replay,
  base: string,
  params: URLSearchParams,
  talk: TalkChoice,
): Promise<{ url: string; talk: boolean }> {
  const linkWith = async (talk: boolean) => {
    // The episode goes last: any cut then spoils it, and cannot silently drop a what-if's edits.
    const fragment = viewParams(params);
    fragment.append("episode", await encodeEpisode(replay, { talk, named: isComparison(params) }));
    const { href } = new URL(base);
    return { url: `${href.replace(/[?#].*/, "")}#${fragment.toString()}`, talk };
  };
  const link = await linkWith(talk !== "never");
  return talk === "if-it-fits" && link.url.length > SAFE_LINK_LENGTH ? linkWith(false) : link;
}
