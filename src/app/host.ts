// What surrounds the viewer: a host page that frames it, or an exported page that holds a replay.

const content = document.getElementById("signalbox-replay")?.textContent ?? "null";

/** The replay that an exported page holds, or null in the ordinary viewer. */
export const embeddedJson = content === "null" ? null : content;

/** An exported page as it was before anything was drawn, since a page on disk cannot fetch itself. */
export const untouchedPage = embeddedJson && (document.documentElement.cloneNode(true) as HTMLElement);

type Phase = "bundle_ready" | "replay_fetch_start" | "replay_fetch_end" | "replay_parsed";

const { dataset } = document.documentElement;

export function reportPhase(phase: Phase, details?: { bytes: number; compressed: boolean }): void {
  boot.tellHost({ type: "phase", phase, ...details });
}

/** Something else has taken the screen, and is not drawn yet. */
export function reportReplaced(): void {
  delete dataset.replayLoaded;
  delete dataset.replayMismatchTick;
  // Missing code stays missing.
  if (!boot.problem) delete dataset.replayError;
}

/** A screen is up, whether or not it is a replay's, so the host can lift its cover. */
export function reportReady(): void {
  setTimeout(() => boot.tellHost({ type: "ready" }));
}

export function reportDrawn(): void {
  dataset.replayLoaded = "true";
  reportReady();
}

export function reportMismatch(tick: number): void {
  dataset.replayMismatchTick = String(tick);
}

export function reportError(text: string): void {
  // A host shows it as plain text.
  const message = text.replaceAll("`", "");
  dataset.replayError = message;
  boot.tellHost({ type: "error", message });
}
