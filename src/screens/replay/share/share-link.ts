import { isLocalUrl } from "../../../../engine/input/url-privacy.ts";
import { encodeEpisode } from "../../../../engine/link/codec.ts";
import { chooseLink, episodeLink, type TalkChoice } from "../../../../engine/link/link.ts";
import { appendSource, type ReplaySource } from "../../../app/address.ts";
import type { State } from "../../../app/replay/state.ts";
import { writeView } from "../../../../engine/input/view.ts";

/** The replay's own URL, if a teammate could fetch it too. */
export const publicUrlOf = (source: ReplaySource | null): string | null =>
  source?.replay && !isLocalUrl(source.replay) ? source.replay : null;

/** The view, with any second replay named in a way that works away from this browser. */
export async function sharedParams(state: State, { byUrl, talk }: { byUrl: boolean; talk: boolean }) {
  const params = writeView(state);
  // The user did not choose the version before a save, so it goes along only if it is in view.
  const isUnseen = state.versus?.earlier && state.focus === "base" && state.layout === "single";
  const versus = isUnseen ? null : state.versus;
  const url = byUrl && versus && publicUrlOf(versus.source);
  if (url) appendSource(params, "versus", { replay: url });
  else if (versus)
    appendSource(params, "versus", { episode: await encodeEpisode(versus.replay, { talk, named: true }) });
  return params;
}

export function shareLink(
  state: State,
  viewer: string,
  byUrl: boolean,
  choice: TalkChoice,
  toWatch: boolean,
) {
  return chooseLink(choice, state.versus !== null, async (talk) => {
    const params = toWatch ? new URLSearchParams() : await sharedParams(state, { byUrl, talk });
    if (!byUrl) return episodeLink(state.base, viewer, params, talk ? "always" : "never");
    // The view goes first here too: a link cut short then fails to fetch, and never opens without its edits.
    appendSource(params, "base", { replay: state.source?.replay });
    return { url: `${viewer}#${params}`, talk };
  });
}

export const ownAddress = location.href.replace(/[?#].*/s, "");

/** Whether only this machine can reach the viewer that is running. */
export const viewerIsLocal = isLocalUrl(location.href);

/** A typed address of a viewer, or null if it is not one that a link could use. */
export function viewerAddress(text: string): string | null {
  // As an address bar would, it takes a host with no scheme.
  const address = text.trim().replace(/^(?=[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$))/, "https://");
  if (!URL.canParse(address)) return null;
  const { protocol, origin, pathname } = new URL(address);
  return /^https?:$/.test(protocol) ? origin + pathname : null;
}

/** How the name of every saved file starts. One that shows any what-if says so. */
export function fileStem({ base, other }: State): string {
  const isWhatIf = [base, other].some((replay) => replay?.origin.kind === "what-if");
  return `${base.game}-${base.episode.seed}${isWhatIf ? "-what-if" : ""}`;
}
