import { panBoards, zoomBoards } from "../../screens/replay/stage/live-boards.ts";
import { getState, setState } from "../state/store.ts";
import { PANELS } from "../state/view.ts";
import { isTyping } from "../../ui/typing.ts";
import {
  changeSpeed,
  seek,
  stepBreakpoint,
  stepIncident,
  stepTick,
  stepTurn,
  togglePlay,
} from "./transport.ts";

export const ZOOM_STEP = 1.5;

interface Shortcut {
  label: string;
  /** Each action with the keys that do it. */
  bindings: [keys: string[], action: () => void][];
}

const toggle = (key: "loop" | "skipLulls" | "follow") => () => setState((state) => ({ [key]: !state[key] }));

/** One row for a pair of opposites. */
const bothWays = (
  label: string,
  back: string[],
  on: string[],
  step: (direction: 1 | -1) => void,
): Shortcut => ({
  label,
  bindings: [
    [back, () => step(-1)],
    [on, () => step(1)],
  ],
});

const single = (label: string, key: string, action: () => void): Shortcut => ({
  label,
  bindings: [[[key], action]],
});

/** Drives both the keyboard and the help dialog. */
export const SHORTCUTS: Shortcut[] = [
  single("Play or pause", "Space", () => togglePlay(getState().playing ? getState().direction : 1)),
  single("Play backwards", "Shift+Space", () => togglePlay(-1)),
  bothWays("One tick", ["←", "b"], ["→", "."], stepTick),
  bothWays("One turn", ["Shift+←"], ["Shift+→"], stepTurn),
  bothWays("Start, end", ["Home", ","], ["End", "e"], (direction) => seek(direction * Infinity)),
  bothWays("Previous, next incident", ["["], ["]"], stepIncident),
  bothWays("Previous, next breakpoint", ["p"], ["n"], stepBreakpoint),
  bothWays("Slower, faster", ["<"], [">"], changeSpeed),
  single("Loop", "r", toggle("loop")),
  single("Skip lulls", "f", toggle("skipLulls")),
  bothWays("Zoom out, in", ["-"], ["+", "="], (direction) => zoomBoards(ZOOM_STEP ** direction)),
  bothWays("Pan left, right", ["h"], ["l"], (direction) => panBoards(direction, 0)),
  bothWays("Pan up, down", ["k"], ["j"], (direction) => panBoards(0, direction)),
  single("Fit the board", "0", () => setState({ camera: null, follow: false })),
  single("Follow the selection", "c", toggle("follow")),
  single("Find by name", "/", find),
  {
    label: "Panels",
    bindings: PANELS.map((panel, index) => [[String(index + 1)], () => setState({ panel })]),
  },
  single("Diagrams", "d", () => setState(({ drawer }) => ({ drawer: drawer ? null : "time-space" }))),
  single("Share", "s", () => setState({ dialog: "share" })),
  single("Clear the selection", "Escape", () =>
    setState(({ picking }) => (picking ? { picking: null } : { selection: null, follow: false })),
  ),
  single("These keys", "?", () => setState({ dialog: "help" })),
];

const ACTIONS = new Map(
  SHORTCUTS.flatMap(({ bindings }) =>
    bindings.flatMap(([keys, action]) => keys.map((key) => [key, action] as const)),
  ),
);
const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

function find(): void {
  setState({ panel: "inspect" });
  requestAnimationFrame(() => document.getElementById("finder")?.focus());
}

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for brackets, is reported as Ctrl and Alt together.
    const modified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (modified || event.defaultPrevented || isTyping(event.target)) return;
    if (document.querySelector("dialog[open]")) return;

    const named = KEY_NAMES[event.key];
    const key = named ? `${event.shiftKey ? "Shift+" : ""}${named}` : event.key;
    if (getState().screen !== "replay" && key !== "?") return;
    if (key === "Escape" && document.querySelector(":popover-open")) return;
    const onControl =
      event.target instanceof Element && event.target.matches("button, summary, [type=checkbox]");
    const action = named === "Space" && onControl ? undefined : ACTIONS.get(key);
    if (!action) return;
    event.preventDefault();
    action();
  });

  // A control that was clicked lets go of the focus, so that Space and the arrows still drive playback.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>("button, summary")?.blur();
  });
}
