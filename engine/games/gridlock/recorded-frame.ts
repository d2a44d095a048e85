import type { GridlockEpisode } from "./episode.ts";
import { scoreboardOf, unpackVan } from "./format/keyframes.ts";
import { LANE_COUNT, NONE } from "./rules/city.ts";
import { STALLED } from "./rules/vans.ts";
import type { GridlockFrame } from "./types.ts";

export function recordedFrame({ checks, config }: GridlockEpisode, tick: number): GridlockFrame | null {
  const index = checks.keyframes.findLastIndex(({ t }) => t <= tick);
  if (index < 0) return null;
  const keyframe = checks.keyframes[index];
  const vanCount = checks.vans.length / checks.keyframes.length;
  const vans = Array.from({ length: vanCount }, (_, van) => {
    const { lane, cell, state } = unpackVan(checks.vans[index * vanCount + van]);
    // Damaged bytes may name a place that the city lacks. Such a van is left off the road.
    const exists = lane >= 0 && lane < LANE_COUNT && cell < config.laneCells && state <= STALLED;
    return exists ? { lane, cell, state } : { lane: NONE, cell: 0, state: 0 };
  });
  return {
    tick: keyframe.t,
    scoreboard: scoreboardOf(keyframe),
    vans,
    backlog: keyframe.back,
    onRoad: keyframe.road,
  };
}
