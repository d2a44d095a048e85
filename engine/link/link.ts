import { viewParams } from "../input/address.ts";
import { replayOf, type Replay } from "../core/replay.ts";
import { decodeEpisode, encodeEpisode } from "./codec.ts";

/** What chat programs pass on whole. */
export const SAFE_LINK_LENGTH = 2000;

/** Whether a link carries radio, notes, latencies and failure details. */
export type TalkChoice = "if-it-fits" | "always" | "never";

/** Two replays side by side are told apart by their names, so only then is a name passed on. */
export const isComparison = (params: URLSearchParams) => params.has("versus") || params.has("versus-episode");

interface SharedLink {
  url: string;
  /** Whether it carries the talk, which is the same for both sides of a comparison. */
  talk: boolean;
}

/** Makes the link that `choice` asks for. Two episodes seldom fit either way, and then leaving talk out gains nothing. */
export async function chooseLink(
  choice: TalkChoice,
  ofTwo: boolean,
  linkWith: (talk: boolean) => Promise<SharedLink>,
): Promise<SharedLink> {
  const whole = await linkWith(choice !== "never");
  if (choice !== "if-it-fits" || whole.url.length <= SAFE_LINK_LENGTH) return whole;
  const short = await linkWith(false);
  return ofTwo && short.url.length > SAFE_LINK_LENGTH ? whole : short;
}

/** A link to the viewer at `base` that holds the whole episode, and opens on the view in `params`. */
export function episodeLink(
  replay: Replay,
  base: string,
  params = new URLSearchParams(),
  choice: TalkChoice = "if-it-fits",
): Promise<SharedLink> {
  return chooseLink(choice, isComparison(params), async (talk) => {
    const fragment = viewParams(params);
    const second = fragment.get("versus-episode");
    if (second && !talk) fragment.set("versus-episode", await withoutTalk(second));
    // The episode goes last: any cut then spoils it, and cannot silently drop a what-if's edits.
    fragment.append("episode", await encodeEpisode(replay, { talk, named: isComparison(params) }));
    return { url: `${new URL(base).href.replace(/[?#].*/, "")}#${fragment.toString()}`, talk };
  });
}

async function withoutTalk(data: string): Promise<string> {
  const { game, episode, name } = await decodeEpisode(data);
  return episode.withoutTalk
    ? data
    : encodeEpisode(replayOf(game, episode, { name }), { talk: false, named: true });
}
