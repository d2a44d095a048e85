import type { Ref } from "../text/prose.ts";

export interface Mismatch {
  tick: number;
  /** The first unit that differs, where the file says enough to tell. */
  unit: Ref | null;
  /** What differs, as a sentence with both values. */
  message: string;
}

/** Compares a running simulation with what its file recorded. */
export interface Checker {
  /** What one check is called, in the singular and the plural. */
  readonly noun: [one: string, many: string];
  /** Called at every tick from 0, after `settle`. "none" if the file records nothing there. */
  check(): "none" | "match" | Mismatch;
  /** Called at the end: compares the results, and objects to checks that the episode never reached. */
  finish(): "none" | "match" | Mismatch;
}
