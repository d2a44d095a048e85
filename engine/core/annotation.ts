/** Drawings over the board, as plain data that knows no game: a policy's own, and orders that are being compared. */
import type { Ref } from "../text/prose.ts";

/** A unit or place, or the game's own x and y: a cell, an intersection. */
export type Anchor = Ref | [x: number, y: number];

/** One anchor is a ring, and more are an arrow through them. `text`, unless empty, is a label at the last. */
export interface Figure {
  path: Anchor[];
  text: string;
}

/** Figures that share a line of the board's key. */
export interface Annotation {
  title: string;
  /** The order in question, the one that it is set against, what that one ran into, or what a policy drew. */
  tone: "strong" | "faint" | "trouble" | "printed";
  figures: Figure[];
}

/** The x and y by which a game's panels and policies name places, from 0. */
export interface Grid {
  width: number;
  height: number;
  /** Null where there is nothing to select. */
  refAt(x: number, y: number): Ref | null;
}
