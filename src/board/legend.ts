import type { LegendEntry } from "./types.ts";

/** The arrow that every game draws from a unit to its blocker. */
export const WAITS_FOR: LegendEntry = {
  label: "Waits for",
  svg: '<path d="M2 5q10 9 20 3" fill="none" stroke="var(--text)" stroke-width="2"/><path d="M27 4l-8 1 4 6Z" fill="var(--text)"/>',
};
