import type { Scoreboard } from "../../replay/game.ts";
import { LANE_COUNT, NONE } from "../city.ts";
import type { GridlockEpisode, Keyframe } from "../episode.ts";
import { digest } from "../rules/digest.ts";
import type { State } from "../rules/state.ts";
import { STALLED, vanState } from "../rules/vans.ts";
import type { GridlockFrame } from "../types.ts";

export const BYTES_PER_VAN = 4;

const bySeat = (values: Int32Array): number[] => [values[0], values[1], values[2], values[3]];

type Figures = Omit<Keyframe, "t" | "d">;

export const figuresOf = (state: State): Figures => ({
  del: bySeat(state.delivered),
  road: bySeat(state.onRoad),
  back: bySeat(state.backlog),
  jam: state.jamIndex[0],
});

export function keyframeOf(state: State): Keyframe {
  const { del, road, back, jam } = figuresOf(state);
  return { t: state.tick[0], d: digest(state), del, road, back, jam };
}

/** A van's four bytes as one little-endian word: lane (two bytes), cell and state. */
export const vanWord = (state: State, van: number): number =>
  (state.lane[van] & 0xffff) | (state.cell[van] << 16) | (vanState(state, van) << 24);

/** `index` counts vans through all the keyframes. */
export function recordedVanWord(vanBytes: string, index: number): number {
  const at = index * BYTES_PER_VAN;
  const lane = vanBytes.charCodeAt(at) | (vanBytes.charCodeAt(at + 1) << 8);
  return lane | (vanBytes.charCodeAt(at + 2) << 16) | (vanBytes.charCodeAt(at + 3) << 24);
}

export const unpackVan = (word: number) => ({
  lane: (word << 16) >> 16,
  cell: (word >> 16) & 255,
  state: word >>> 24,
});

export function vanBytesOf(state: State): string {
  const bytes = [];
  for (let van = 0; van < state.vanCount; van++) {
    const word = vanWord(state, van);
    bytes.push(word & 255, (word >> 8) & 255, (word >> 16) & 255, word >>> 24);
  }
  return String.fromCharCode(...bytes);
}

export function scoreboardOf({ del, road, back, jam }: Figures): Scoreboard {
  return {
    seats: del.map((score, seat) => ({ score, detail: `${road[seat]} out · backlog ${back[seat]}` })),
    shared: [{ label: "Jam index", value: String(jam) }],
  };
}

export function recordedFrame({ checks, config }: GridlockEpisode, tick: number): GridlockFrame | null {
  const index = checks.keyframes.findLastIndex(({ t }) => t <= tick);
  if (index < 0) return null;
  const keyframe = checks.keyframes[index];
  const vanCount = checks.vanBytes.length / checks.keyframes.length / BYTES_PER_VAN;
  const vans = Array.from({ length: vanCount }, (_, van) => {
    const { lane, cell, state } = unpackVan(recordedVanWord(checks.vanBytes, index * vanCount + van));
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
