import { isTyping } from "../ui/dom.ts";
import { page, showDialog } from "./page.ts";
import type { Controller } from "./replay/controller.ts";
import type { Direction } from "./replay/state.ts";
import { keyName } from "./key-names.ts";
import { PANELS } from "../../engine/input/view.ts";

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
  bothWays("Previous, next filling of a queue", ["{"], ["}"], ({ queueWalk }, way) => queueWalk.step(way)),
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
  single("Switch between two episodes or versions", "v", ({ switchFocus }) => switchFocus()),
  single("Diagrams", "d", ({ toggleDiagrams }) => toggleDiagrams()),
  bothWays("Undo, redo", ["Ctrl+z"], ["Ctrl+Shift+z", "Ctrl+y"], ({ editing }, way) =>
    way < 0 ? editing.undo() : editing.redo(),
  ),
  single("Share", "s", ({ share }) => share()),
  single(
    "Close the result, or clear the selection",
    "Escape",
    ({ state, stopPicking, hideEndCard, select }) =>
      state.picking ? stopPicking() : state.endCard ? hideEndCard() : select(null),
  ),
  single("These keys", "?", () => showDialog("help")),
];

const ACTIONS = new Map(
  SHORTCUTS.flatMap(({ bindings }) =>
    bindings.flatMap(([keys, action]) => keys.map((key) => [key, action] as const)),
  ),
);

export function listenForKeys(): void {
  /** Whether the focus was last moved by Tab, and not by a pointer. */
  let tabbing = false;
  let pointedAt: EventTarget | null = null;
  addEventListener("pointerdown", ({ target }) => ([tabbing, pointedAt] = [false, target]), true);
  addEventListener("keydown", ({ key }) => (tabbing ||= key === "Tab"), true);

  addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.defaultPrevented || isTyping(target) || document.querySelector("dialog[open]")) return;
    const key = keyName(event);
    const { controller } = page();
    if (!controller) return void (key === "?" && showDialog("help"));
    const action = ACTIONS.get(key);
    if (!action || (key === "Escape" && document.querySelector(":popover-open"))) return;
    if (target instanceof Element && keeps(target, key, tabbing, target === pointedAt)) return;
    event.preventDefault();
    action(controller);
  });

  // A control that was clicked lets go of the focus, so that Space and the arrows still drive playback.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>("button, summary")?.blur();
  });
  addEventListener("pointerup", () => document.querySelector<HTMLElement>("[role=separator]:focus")?.blur());
}

/** Whether the control that has the focus needs this key. One that was only clicked needs few. */
function keeps(control: Element, key: string, tabbing: boolean, dragged: boolean): boolean {
  if (control.matches("select")) return tabbing && /^(.|Space|Home|End)$/.test(key) && !/[←→]/.test(key);
  // A dial that was dragged still takes ↑ and ↓, which are no shortcuts.
  if (control.matches("[type=range]:not([data-scrubber])"))
    return (tabbing || !dragged) && /^([←→]|Home|End)$/.test(key);
  return key === "Space" && control.matches(tabbing ? "button, summary, [type=checkbox]" : "button, summary");
}
