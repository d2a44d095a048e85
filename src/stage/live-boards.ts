import type { Ref } from "../../engine/text/prose.ts";
import type { Board } from "../board/types.ts";

/** The boards of the replay screen: one, or two in a comparison. */
export const liveBoards = new Set<Board>();

export function revealOnBoards(ref: Ref): void {
  for (const board of liveBoards) board.reveal(ref);
}

export function zoomBoards(factor: number): void {
  // They share a camera, so the first takes the other with it.
  [...liveBoards][0]?.zoomBy(factor);
}
