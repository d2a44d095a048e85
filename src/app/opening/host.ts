// What surrounds the viewer: a host page that frames it, or an exported page that holds a replay.
export const isFramed = parent !== window;

const content = document.getElementById("signalbox-replay")?.textContent ?? "null";

/** The replay that an exported page holds, or null in the ordinary viewer. */
export const embeddedJson = content === "null" ? null : content;

/** An exported page as it was before anything was drawn, since a page on disk cannot fetch itself. */
export const untouchedPage = embeddedJson && (document.documentElement.cloneNode(true) as HTMLElement);

type Phase = "bundle_ready" | "replay_fetch_start" | "replay_fetch_end" | "replay_parsed";

const sent = new Set<string>();
const { dataset } = document.documentElement;

/** A host hears of one replay only: each message once, and nothing after `ready` or `error`. */
function post(key: string, message: object): void {
  if (!isFramed || sent.has(key) || sent.has("ready") || sent.has("error")) return;
  sent.add(key);
  parent.postMessage({ src: "coworld-replay", ...message }, "*");
}

export function reportPhase(phase: Phase, details?: { bytes: number; compressed: boolean }): void {
  post(phase, { type: "phase", phase, ...details });
}

/** Something else has taken the screen, and is not drawn yet. */
export function reportReplaced(): void {
  delete dataset.replayLoaded;
  delete dataset.replayError;
  delete dataset.replayMismatchTick;
}

export function reportDrawn(): void {
  dataset.replayLoaded = "true";
  setTimeout(() => post("ready", { type: "ready" }));
}

export function reportMismatch(tick: number): void {
  dataset.replayMismatchTick = String(tick);
}

export function reportError(message: string): void {
  dataset.replayError = message;
  post("error", { type: "error", message });
}
