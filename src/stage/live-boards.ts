import type { Ref } from "../../engine/text/prose.ts";
import type { Board } from "../board/types.ts";
import type { Run } from "../state/run.ts";
import type { State } from "../state/store.ts";

/** The boards of the replay screen: one, or two in a comparison, each with what it shows. */
export const liveBoards = new Map<Board, (state: State) => Run | null>();

export function revealOnBoards(ref: Ref): void {
  for (const board of liveBoards.keys()) board.reveal(ref);
}

export function zoomBoards(factor: number): void {
  // They share a camera, so the first takes the other with it.
  [...liveBoards.keys()][0]?.zoomBy(factor);
}
