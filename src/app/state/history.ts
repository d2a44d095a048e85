import { throttle } from "es-toolkit";
import { SOURCE_KEYS, viewParams } from "../../../engine/input/address.ts";
import { isFramed } from "../opening/host.ts";
import { appendSource, writeView } from "./address.ts";
import { getState, useStore } from "./store.ts";

/** Safari refuses more than 100 history changes in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Whether the address belongs to the replay on screen. */
let claimed = false;

/** Starts a new history entry, so that Back returns to what was open before. */
export function pushAddress(fragment = ""): void {
  mirror.flush();
  history.pushState(null, "", addressWith(fragment));
}

export function replaceAddress(params: URLSearchParams): void {
  const address = addressWith(params.toString());
  if (address !== location.href) history.replaceState(null, "", address);
}

/** The user went back, forward or elsewhere. The address stays as it is, even if it fails to open. */
export function releaseAddress(): void {
  claimed = false;
}

export function claimAddress(): void {
  claimed = true;
}

/** Keeps the address in step with the view, by rewriting one history entry. */
export function mirrorViewInAddress(): void {
  useStore.subscribe(mirror);
  addEventListener("pagehide", () => mirror.flush());
}

const mirror = throttle(() => {
  const state = getState();
  if (!claimed || state.screen !== "replay" || state.loading || !state.source) return;
  const params = writeView(state);
  // A tick in the address means "paused here", and a framed viewer should come back playing.
  if (isFramed && state.playing) params.delete("t");
  appendSource(params, "versus", state.versus);
  appendSource(params, "base", state.source);
  replaceAddress(params);
}, WRITE_EVERY_MS);

/** The fragment says it all, so the query must not say otherwise after a reload. */
function addressWith(fragment: string): string {
  const url = new URL(location.href);
  for (const key of [...SOURCE_KEYS, ...viewParams(url.searchParams).keys()]) url.searchParams.delete(key);
  url.hash = fragment;
  return url.href;
}
