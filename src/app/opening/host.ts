export const isFramed = parent !== window;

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

/** A new replay has taken the screen, and is not drawn yet. */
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
