/** Long enough for the slowest browser to have started reading it. */
const KEEP_URL_MS = 60_000;

export function download(name: string, content: Blob): void {
  const anchor = document.createElement("a");
  anchor.download = name;
  anchor.href = URL.createObjectURL(content);
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_URL_MS);
}

/** For a control that is about to vanish: the keyboard carries on from the panel that takes its place. */
export function focusPanel(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>("aside [role=tabpanel]")?.focus());
}

/** Whether `target` takes text, so that keys and pastes are its own and not the page's. */
export const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

export const isFramed = parent !== window;

/** In a frame, the plain wheel and one finger scroll the page around it. A trackpad's pinch comes with Ctrl. */
export function scrollsTheHost(event: MouseEvent | TouchEvent): boolean {
  if ("touches" in event) return isFramed && event.touches.length < 2;
  return isFramed && event.type === "wheel" && !event.ctrlKey && !event.metaKey;
}

/** A press that strays further than this is a drag. */
export const TAP_SLOP_PX = 4;

/** The `touch-action` of whatever can be panned and pinched. */
export const GESTURE_TOUCH_ACTION = isFramed ? "pan-x pan-y" : "none";

/** For `onPointerDown`: says that the pointer is held, and later that it has been let go, wherever that is. */
export function whileHeld(setHeld: (held: boolean) => void): void {
  setHeld(true);
  const held = new AbortController();
  const release = () => {
    held.abort();
    setHeld(false);
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: held.signal });
}

/**
 * A button marked `data-once` takes a double click as one click. The second would undo the first, or fall on
 * whatever has moved under the pointer.
 */
export function ignoreSecondClicks(): void {
  let once = false;
  const onClick = (event: MouseEvent) => {
    if (event.detail <= 1)
      once = event.target instanceof Element && event.target.closest("[data-once]") !== null;
    else if (once) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", onClick, true);
}
