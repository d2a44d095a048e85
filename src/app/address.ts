import { throttle } from "es-toolkit";
import { SOURCE_KEYS, viewParams } from "../../engine/input/address.ts";
import { isFramed } from "./opening/host.ts";
import { page } from "./page.ts";
import { writeView } from "./view.ts";

/** Safari refuses more than 100 history changes in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Where a replay came from, as the address names it. An exported page's own replay has no field set. */
export interface Source {
  replay?: string;
  /** A key into this browser's storage. */
  file?: string;
  episode?: string;
}

/** The parameters that name a replay. `episode` is last: if a link is cut, its checksum says so. */
const KEYS_BY_ROLE = {
  base: { replay: "replay", file: "file", episode: "episode" },
  versus: { replay: "versus", file: "versus-file", episode: "versus-episode" },
};
const SOURCE_FIELDS = ["replay", "file", "episode"] as const;
type Role = keyof typeof KEYS_BY_ROLE;

export function appendSource(params: URLSearchParams, role: Role, source: Source | undefined): void {
  for (const field of SOURCE_FIELDS) {
    if (source?.[field]) params.append(KEYS_BY_ROLE[role][field], source[field]);
  }
}

export function readSource(params: URLSearchParams, role: Role): Source | null {
  const source: Source = {};
  for (const field of SOURCE_FIELDS) {
    const value = params.get(KEYS_BY_ROLE[role][field]);
    if (value) source[field] = value;
  }
  return Object.keys(source).length > 0 ? source : null;
}

/** Starts a new history entry, so that Back returns to what was open before. */
export function pushAddress(): void {
  mirrorView.flush();
  history.pushState(null, "", addressWith(""));
}

export function replaceAddress(params: URLSearchParams): void {
  const address = addressWith(params.toString());
  if (address !== location.href) history.replaceState(null, "", address);
}

/** Rewrites the history entry with the open replay's view. While another is opening, the address is that one's. */
export const mirrorView = throttle(() => {
  const { controller, opening } = page();
  if (opening || !controller?.state.source) return;
  const { state } = controller;
  const params = writeView(state);
  // A tick in the address means "paused here", and a framed viewer should come back playing.
  if (isFramed && state.playing) params.delete("t");
  appendSource(params, "versus", state.versus?.source);
  appendSource(params, "base", controller.state.source);
  replaceAddress(params);
}, WRITE_EVERY_MS);

/** The fragment says it all, so the query must not say otherwise after a reload. */
function addressWith(fragment: string): string {
  const url = new URL(location.href);
  const said = [
    ...SOURCE_KEYS,
    ...Object.values(KEYS_BY_ROLE.versus),
    ...viewParams(url.searchParams).keys(),
  ];
  for (const key of said) url.searchParams.delete(key);
  url.hash = fragment;
  return url.href;
}
