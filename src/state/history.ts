import { throttle } from "es-toolkit";
import { isFramed } from "../opening/host.ts";
import { appendSource, viewParams } from "./address.ts";
import { getState, useStore } from "./store.ts";

/** Safari refuses more than 100 history changes in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** Starts a new history entry, so that Back returns to what was open before. */
export function pushAddress(fragment = ""): void {
  mirror.flush();
  history.pushState(null, "", addressWith(fragment));
}

/** The user went back, forward or elsewhere: the view that was waiting to be written is not theirs now. */
export function releaseAddress(): void {
  mirror.cancel();
}

/** Keeps the address in step with the view, by rewriting one history entry. */
export function mirrorViewInAddress(): void {
  useStore.subscribe(mirror);
  addEventListener("pagehide", () => mirror.flush());
}

const mirror = throttle(() => {
  const state = getState();
  if (state.screen !== "replay" || state.loading || !state.source) return;
  const params = viewParams(state);
  // A tick in the address means "paused here", and a framed viewer should come back playing.
  if (isFramed && state.playing) params.delete("t");
  appendSource(params, "versus", state.versus);
  appendSource(params, "base", state.source);
  const address = addressWith(params.toString());
  if (address !== location.href) history.replaceState(null, "", address);
}, WRITE_EVERY_MS);

/** The fragment says it all, so the query must not say otherwise after a reload. */
function addressWith(fragment: string): string {
  const url = new URL(location.href);
  for (const key of ["replay", "episode", "batch", "t", "unit"]) url.searchParams.delete(key);
  url.hash = fragment;
  return url.href;
}
