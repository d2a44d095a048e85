import { clamp } from "es-toolkit";
import type { Ref } from "../../../../engine/text/prose.ts";
import type { Board } from "../../../board/types.ts";
import type { Run } from "../../../app/state/run.ts";
import { setState, type State } from "../../../app/state/store.ts";

/** The boards of the replay screen: one, or two in a comparison, each with what it shows. */
export const liveBoards = new Map<Board, (state: State) => Run | null>();

export function revealOnBoards(ref: Ref): void {
  for (const board of liveBoards.keys()) board.reveal(ref);
}

export function zoomBoards(factor: number): void {
  // They share a camera, so the first takes the other with it.
  [...liveBoards.keys()][0]?.zoomBy(factor);
}

/** Moves the view by a fifth of what it shows. At fit there is nowhere to go. */
export function panBoards(right: number, down: number): void {
  setState(({ camera }) => {
    if (!camera) return {};
    const moved = (from: number, steps: number) => clamp(from + steps / (5 * camera.zoom), 0, 1);
    return { camera: { ...camera, x: moved(camera.x, right), y: moved(camera.y, down) }, follow: false };
  });
}
