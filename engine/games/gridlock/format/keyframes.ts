import type { Scoreboard } from "../../../core/game.ts";
import type { Keyframe } from "../episode.ts";
import { digest } from "../rules/digest.ts";
import type { State } from "../rules/state.ts";
import { cellIn, laneIn, stateIn } from "../rules/vans.ts";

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

export function scoreboardOf({ del, road, back, jam }: Figures): Scoreboard {
  return {
    seats: del.map((score, seat) => ({ score, detail: `${road[seat]} out · backlog ${back[seat]}` })),
    shared: { label: "jam index", value: jam, most: 100 },
  };
}
