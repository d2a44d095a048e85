import { create } from "zustand";
import type { LiveStatus } from "../../engine/input/live.ts";
import { reportReplaced } from "./host.ts";
import type { Controller } from "./replay/controller.ts";

/** What outlasts any one replay. */
interface Page {
  /** Null until the address has been followed to a screen. */
  screen: "start" | "replay" | "batch" | null;
  controller: Controller | null;
  /** The address of the table that the replay was opened from, as a fragment. */
  table: string | null;
  /** What is being fetched or read. Whatever is open stays open meanwhile. */
  opening: {
    name: string;
    received: number;
    total: number | null;
    lifetime: AbortController;
    /** The address names it already. */
    addressed: boolean;
  } | null;
  /** What a command that watches a policy last said, while the page follows one. */
  live: (LiveStatus & { connected: boolean }) | null;
  notice: { text: string; tone: "error" | "info"; undo?: () => void } | null;
  dialog: "share" | "help" | "open" | null;
}

export const usePage = create<Page>(() => ({
  screen: null,
  controller: null,
  table: null,
  opening: null,
  live: null,
  notice: null,
  dialog: null,
}));

export const { getState: page, setState: setPage } = usePage;

export const tell = (text: string, tone: "error" | "info" = "info") => setPage({ notice: { text, tone } });
/** Says that something of the user's own has gone. It stays until `withdrawUndo`, or another message. */
export const offerUndo = (text: string, undo: () => void) =>
  setPage({ notice: { text, tone: "info", undo } });
export const withdrawUndo = () => void (page().notice?.undo && dismissNotice());
export const dismissNotice = () => setPage({ notice: null });
/** An error is about the last thing that the user tried, so the next try ends it. */
export const dismissError = () => void (page().notice?.tone === "error" && dismissNotice());
export const showDialog = (dialog: Page["dialog"]) => setPage({ dialog });
export const closeDialog = () => showDialog(null);

/** Whatever takes the screen ends the replay that had it. */
export function showScreen(screen: Page["screen"], controller: Controller | null = null): void {
  withdrawUndo();
  page().controller?.dispose();
  reportReplaced();
  setPage({ screen, controller, opening: null, dialog: null });
}
