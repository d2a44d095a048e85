import { NONE } from "../../../../engine/games/gridlock/rules/city.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import { EMPTY, STALLED, vanState } from "../../../../engine/games/gridlock/rules/vans.ts";
import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import { OFF_MAP } from "../../moves.ts";
import type { Picture } from "../../types.ts";

/** What a simulation and a recorded frame both tell. */
export interface Traffic {
  tick: number;
  /** By van. Empty if the file does not say where they were. */
  places: Int32Array;
  isEmpty(van: number): boolean;
  isStalled(van: number): boolean;
  /** By seat. */
  backlog: ArrayLike<number>;
  onRoad: ArrayLike<number>;
}

const placeOf = (lane: number, cell: number, laneCells: number): number =>
  lane === NONE ? OFF_MAP : lane * laneCells + cell;

/** The vans' places on lanes of `laneCells` cells, which are the state's own unless given. */
export const placesOf = ({ lane, cell, config, vanCount }: State, laneCells = config.laneCells): Int32Array =>
  new Int32Array(vanCount).map((_, van) =>
    placeOf(lane[van], Math.floor((cell[van] * laneCells) / config.laneCells), laneCells),
  );

/** Null for the bare map. */
export function trafficOf({ subject, replay }: Picture<GridlockTypes>): Traffic | null {
  if (subject.kind === "map") return null;
  if (subject.kind === "recorded") {
    const { tick, vans, backlog, onRoad } = subject.frame;
    const { laneCells } = replay.episode.config;
    return {
      tick,
      places: Int32Array.from(vans, ({ lane, cell }) => placeOf(lane, cell, laneCells)),
      isEmpty: (van) => vans[van].state === EMPTY,
      isStalled: (van) => vans[van].state === STALLED,
      backlog,
      onRoad,
    };
  }
  const { state, tick } = subject.simulation;
  return {
    tick,
    places: placesOf(state),
    isEmpty: (van) => !state.carrying[van],
    isStalled: (van) => vanState(state, van) === STALLED,
    backlog: state.backlog,
    onRoad: state.onRoad,
  };
}
