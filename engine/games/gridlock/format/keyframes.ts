import type { Scoreboard } from "../../../core/game.ts";
import type { Keyframe } from "../episode.ts";
import { digest } from "../rules/digest.ts";
import type { State } from "../rules/state.ts";
import { cellIn, laneIn, stateIn } from "../rules/vans.ts";

export const BYTES_PER_VAN = 4;
/** A call can take only so many arguments. */
const VANS_PER_PIECE = 1024;

const copyOf = (values: Int32Array): number[] => [values[0], values[1], values[2], values[3]];

type Figures = Omit<Keyframe, "t" | "d">;

export const figuresOf = (state: State): Figures => ({
  del: copyOf(state.delivered),
  road: copyOf(state.onRoad),
  back: copyOf(state.backlog),
  jam: state.jamIndex[0],
});

export function keyframeOf(state: State, vans: Int32Array): Keyframe {
  const { del, road, back, jam } = figuresOf(state);
  return { t: state.tick[0], d: digest(state, vans), del, road, back, jam };
}

export const unpackVan = (word: number) => ({ lane: laneIn(word), cell: cellIn(word), state: stateIn(word) });

/** From bytes that are one to a character, as `atob` gives them. */
export function vansFromBytes(bytes: string): Int32Array {
  const vans = new Int32Array(bytes.length / BYTES_PER_VAN);
  for (let van = 0, at = 0; van < vans.length; van++, at += BYTES_PER_VAN) {
    const lane = bytes.charCodeAt(at) | (bytes.charCodeAt(at + 1) << 8);
    vans[van] = lane | (bytes.charCodeAt(at + 2) << 16) | (bytes.charCodeAt(at + 3) << 24);
  }
  return vans;
}

export function vansToBytes(vans: Int32Array): string {
  const pieces = [];
  for (let first = 0; first < vans.length; first += VANS_PER_PIECE) {
    const bytes = [];
    for (const word of vans.subarray(first, first + VANS_PER_PIECE)) {
      bytes.push(word & 255, (word >> 8) & 255, (word >> 16) & 255, word >>> 24);
    }
    pieces.push(String.fromCharCode(...bytes));
  }
  return pieces.join("");
}

export function scoreboardOf({ del, road, back, jam }: Figures): Scoreboard {
  return {
    seats: del.map((score, seat) => ({ score, detail: `${road[seat]} out · backlog ${back[seat]}` })),
    shared: { label: "jam index", value: jam, most: 100 },
  };
}
