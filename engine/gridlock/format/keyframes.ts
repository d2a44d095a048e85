import type { Scoreboard } from "../../replay/game.ts";
import type { Keyframe } from "../episode.ts";
import { digest } from "../rules/digest.ts";
import type { State } from "../rules/state.ts";
import { vanState } from "../rules/vans.ts";

export const BYTES_PER_VAN = 4;

const copyOf = (values: Int32Array): number[] => [values[0], values[1], values[2], values[3]];

type Figures = Omit<Keyframe, "t" | "d">;

export const figuresOf = (state: State): Figures => ({
  del: copyOf(state.delivered),
  road: copyOf(state.onRoad),
  back: copyOf(state.backlog),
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
