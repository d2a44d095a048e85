import { attempt, debounce } from "es-toolkit";
import { SOURCE_KEYS, viewParams } from "../../engine/input/address.ts";
import { LIVE } from "../../engine/input/live.ts";
import { isFramed } from "../ui/dom.ts";
import { embeddedJson } from "./host.ts";
import { offerUndo, page } from "./page.ts";
import type { State } from "./replay/state.ts";
import { VIEW_FIELDS, writeView } from "../../engine/input/view.ts";

/** Browsers may log each rewrite as a visit, and Safari refuses more than 100 in 30 seconds. */
export const REST_MS = 310;

/** Only in the view that a spectator left: they come back to its tick, and the result is still kept from them. */
export const RESUME = "resume";

/** Where a replay came from, as the address names it. An exported page's own replay has no field set. */
export interface ReplaySource {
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

export function appendSource(params: URLSearchParams, role: Role, source: ReplaySource | undefined): void {
  for (const field of SOURCE_FIELDS) {
    if (source?.[field]) params.append(KEYS_BY_ROLE[role][field], source[field]);
  }
}

export function readSource(params: URLSearchParams, role: Role): ReplaySource | null {
  const source: ReplaySource = {};
  for (const field of SOURCE_FIELDS) {
    const value = params.get(KEYS_BY_ROLE[role][field]);
    if (value) source[field] = value;
  }
  return Object.keys(source).length > 0 ? source : null;
}

/** Starts a new history entry, so that Back returns to what was open before. */
export function pushAddress(): void {
  writeAddress();
  const bare = addressWith("");
  // A dropped file has no address until it is scanned, and Back would find nothing in its entry.
  if (page().controller && location.href === bare && !embeddedJson) return;
  history.pushState((entry = newEntry()), "", bare);
  const { controller } = page();
  if (!controller?.editing.hasOwnEdits) return;
  const notice = `Your what-if of ${controller.state.base.name} was closed.`;
  controller.signal.addEventListener("abort", () => offerUndo(notice, () => history.back()));
}

export function replaceAddress(params: URLSearchParams): void {
  const address = addressWith(params.toString());
  if (address !== location.href) history.replaceState(entry, "", address);
}

/** The running playhead alone is no reason to rewrite the address. */
export function changesAddress(state: State, previous: State): boolean {
  const running = state.playing || state.scrubbing;
  const moved = (field: keyof State) =>
    state[field] !== previous[field] && !(running && (field === "tick" || field === "range"));
  return [...VIEW_FIELDS, ...(["source", "versus", "playing", "scrubbing"] as const)].some(moved);
}

/** The open replay's view. Null while another is opening, since the address may then be that one's. */
function currentParams(): URLSearchParams | null {
  const { controller, opening, table, live } = page();
  if (opening || !controller?.state.source) return null;
  const { state } = controller;
  const params = writeView(state);
  // A tick in the address means "paused here", and a frame or a spectator should come back playing.
  if ((isFramed || state.watching) && state.playing) params.delete("t");
  if (live) params.set(LIVE, "1");
  if (table) params.set("table", table);
  appendSource(params, "versus", state.versus?.source);
  appendSource(params, "base", controller.state.source);
  return params;
}

export function writeAddress(): void {
  const params = currentParams();
  if (params) replaceAddress(params);
}

export const mirrorView = debounce(writeAddress, REST_MS);

/** The history entry that the page is on, by a name that is kept in the entry itself. */
let entry = "";

/**
 * Back, Forward and a reload leave an entry before the page hears of it, so its last view is put by for the return.
 * Without storage, the view is the one that last came to rest.
 */
export function leaveEntry(): void {
  const params = currentParams();
  if (!params || !entry) return;
  const { tick, watching, playing } = page().controller!.state;
  if (watching) {
    params.set("t", String(tick));
    params.set(RESUME, playing ? "playing" : "paused");
  }
  attempt(() => sessionStorage.setItem(entry, params.toString()));
}

export function enterEntry(): void {
  entry = typeof history.state === "string" ? history.state : newEntry();
  const [, left] = attempt(() => sessionStorage.getItem(entry));
  history.replaceState(entry, "", left ? addressWith(left) : null);
  attempt(() => sessionStorage.removeItem(entry));
}

const newEntry = () => `signalbox.view.${Math.random()}`;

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
