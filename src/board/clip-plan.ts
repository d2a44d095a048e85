import { range } from "es-toolkit";

export const FRAME_MS = 60;
/** Fifteen seconds. */
export const MOST_FRAMES = 250;

export interface ClipPlan {
  /** The clock's position in each frame, in ticks. The first and last are the range's own. */
  positions: number[];
  /** As a multiple of the game's pace. */
  speed: number;
}

/** A range plays at the game's own pace if that fits in `mostFrames`, and otherwise as much faster as it must. */
export function planClip(
  firstTick: number,
  lastTick: number,
  ticksPerSecond: number,
  mostFrames = MOST_FRAMES,
): ClipPlan {
  const ticks = lastTick - firstTick;
  const stepsAtPace = Math.ceil(ticks / ticksPerSecond / (FRAME_MS / 1000));
  const steps = Math.min(stepsAtPace, mostFrames - 1);
  return {
    positions: [...range(steps).map((step) => firstTick + (step * ticks) / steps), lastTick],
    speed: steps === stepsAtPace ? 1 : stepsAtPace / steps,
  };
}
