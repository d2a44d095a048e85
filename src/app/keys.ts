import { isTyping } from "../ui/dom.ts";
import { page, showDialog } from "./page.ts";
import type { Controller } from "./replay/controller.ts";
import type { Direction } from "./replay/state.ts";
import { PANELS } from "./view.ts";

type Action = (controller: Controller) => void;

interface Shortcut {
  label: string;
  /** Each action with the keys that do it. */
  bindings: [keys: string[], action: Action][];
}

/** One row for a pair of opposites. */
const bothWays = (
  label: string,
  back: string[],
  on: string[],
  step: (controller: Controller, direction: Direction) => void,
): Shortcut => ({
  label,
  bindings: [
    [back, (controller) => step(controller, -1)],
    [on, (controller) => step(controller, 1)],
  ],
});

const single = (label: string, key: string, action: Action): Shortcut => ({
  label,
  bindings: [[[key], action]],
});

/** Drives both the keyboard and the help dialog. */
export const SHORTCUTS: Shortcut[] = [
  single("Play or pause", "Space", ({ playback, state }) =>
    playback.togglePlay(state.playing ? state.direction : 1),
  ),
  single("Play backwards", "Shift+Space", ({ playback }) => playback.togglePlay(-1)),
  bothWays("One tick", ["←", "b"], ["→", "."], ({ playback }, way) => playback.stepTick(way)),
  bothWays("One turn", ["Shift+←"], ["Shift+→"], ({ playback }, way) => playback.stepTurn(way)),
  bothWays("Start, end", ["Home", ","], ["End", "e"], ({ playback }, way) => playback.seek(way * Infinity)),
  bothWays("Previous, next incident", ["["], ["]"], ({ playback }, way) => playback.stepIncident(way)),
  bothWays("Previous, next breakpoint", ["p"], ["n"], ({ playback }, way) => playback.stepBreakpoint(way)),
  bothWays("Slower, faster", ["<"], [">"], ({ playback }, way) => playback.stepSpeed(way)),
  single("Loop", "r", ({ playback }) => playback.toggleLoop()),
  single("Skip lulls", "f", ({ playback }) => playback.toggleSkipLulls()),
  bothWays("Zoom out, in", ["-"], ["+", "="], ({ boards }, way) => boards.zoom(way)),
  bothWays("Pan left, right", ["h"], ["l"], ({ boards }, way) => boards.pan(way, 0)),
  bothWays("Pan up, down", ["k"], ["j"], ({ boards }, way) => boards.pan(0, way)),
  single("Fit the board", "0", ({ boards }) => boards.fit()),
  single("Follow the selection", "c", ({ boards }) => boards.toggleFollow()),
  single("Find by name", "/", ({ showPanel }) => {
    showPanel("inspect");
    requestAnimationFrame(() => document.getElementById("finder")?.focus());
  }),
  {
    label: "Panels",
    bindings: PANELS.map((panel, index) => [[String(index + 1)], ({ showPanel }) => showPanel(panel)]),
  },
  single("Diagrams", "d", ({ toggleDiagrams }) => toggleDiagrams()),
  bothWays("Undo, redo", ["z"], ["y"], ({ editing }, way) => (way < 0 ? editing.undo() : editing.redo())),
  single("Share", "s", () => showDialog("share")),
  single("Clear the selection", "Escape", ({ state, stopPicking, select }) =>
    state.picking ? stopPicking() : select(null),
  ),
  single("These keys", "?", () => showDialog("help")),
];

const ACTIONS = new Map(
  SHORTCUTS.flatMap(({ bindings }) =>
    bindings.flatMap(([keys, action]) => keys.map((key) => [key, action] as const)),
  ),
);
const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for brackets, is reported as Ctrl and Alt together.
    const modified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (modified || event.defaultPrevented || isTyping(event.target)) return;
    if (document.querySelector("dialog[open]")) return;

    const named = KEY_NAMES[event.key];
    const key = named ? `${event.shiftKey ? "Shift+" : ""}${named}` : event.key;
    const { controller } = page();
    if (!controller) return void (key === "?" && showDialog("help"));
    if (key === "Escape" && document.querySelector(":popover-open")) return;
    const onControl =
      event.target instanceof Element && event.target.matches("button, summary, [type=checkbox]");
    const action = named === "Space" && onControl ? undefined : ACTIONS.get(key);
    if (!action) return;
    event.preventDefault();
    action(controller);
  });

  // A control that was clicked lets go of the focus, so that Space and the arrows still drive playback.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>("button, summary")?.blur();
  });
}
