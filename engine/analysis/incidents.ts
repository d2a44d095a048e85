import type { Incident } from "../core/findings.ts";

export const isLive = (
  { startTick, endTick }: Pick<Incident, "startTick" | "endTick">,
  tick: number,
): boolean => startTick <= tick && (endTick === null || tick < endTick);
