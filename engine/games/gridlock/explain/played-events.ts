/** What only the panels need, gathered in one more play of the episode when one first asks. */
import { emitEvents, type GameEvent } from "../events.ts";
import { DISTRICT_NAMES, NONE } from "../rules/city.ts";
import { isStanding, LOADING, MOVING, NO_ORDERS } from "../rules/reasons.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { fullLanesOf } from "../rules/statistics.ts";
import { vansIn } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";

/** `tick` is the first whose state shows it. `place` is a node or a lane, as the kind implies. */
export interface VanEvent {
  kind: "loads" | "leaves" | "delivers" | "docks" | "stands";
  tick: number;
  place: number;
  /** How long it waited, drove or stood. Null for a standstill that lasts to the end. */
  ticks: number | null;
}

/** A low threshold makes jam flags flap in every tick. Past this many, more would tell nothing new. */
export const MOST_JAMS_TOLD = 50_000;

/** One of the game's events, with the lanes and vans that it is about. */
export interface PlayedEvent {
  event: GameEvent;
  lanes: number[];
  vans: number[];
}

export interface PlayedEvents {
  /** When jams stopped being told, or null if all are. */
  jamsToldUntil: number | null;
  events: PlayedEvent[];
  /** By van. */
  vanEvents: VanEvent[][];
}

export const districtIn = ({ district_name }: GameEvent): number =>
  DISTRICT_NAMES.indexOf(String(district_name));

function lanesOf(state: State, event: GameEvent): number[] {
  if (event.type === "gridlock") return fullLanesOf(state, districtIn(event));
  return event.lane === undefined ? [] : [Number(event.lane)];
}

export function playedEventsOf({ episode, findings }: GridlockReplay): PlayedEvents {
  const simulation = new GridlockSimulation(episode);
  const { state } = simulation;
  const events: PlayedEvent[] = [];
  const vanEvents = Array.from({ length: state.vanCount }, (): VanEvent[] => []);
  const add = (van: number, kind: VanEvent["kind"], place: number, since: number) =>
    vanEvents[van].push({ kind, tick: state.tick[0] + 1, place, ticks: state.tick[0] - since });

  const stoppedAt = new Int32Array(state.vanCount).fill(NONE);
  const endStandstill = (van: number, isOver: boolean) => {
    const ticks = state.tick[0] - stoppedAt[van];
    if (stoppedAt[van] !== NONE && ticks > state.config.signalCycleTicks) {
      vanEvents[van].push({
        kind: "stands",
        tick: stoppedAt[van] + 1,
        place: state.lane[van],
        ticks: isOver ? ticks : null,
      });
    }
    stoppedAt[van] = NONE;
  };

  let jams = 0;
  let jamsToldUntil = null;
  emitEvents(simulation, (event, van) => {
    if (event.type === "jam" && ++jams === MOST_JAMS_TOLD) {
      jamsToldUntil = event.t;
      state.observer = { ...state.observer, jammed: undefined, jamCleared: undefined };
    }
    const lanes = van === NONE ? lanesOf(state, event) : [state.fromLane[van]];
    events.push({ event, lanes, vans: van === NONE ? lanes.flatMap((lane) => vansIn(state, lane)) : [van] });
    if (van !== NONE) add(van, "delivers", state.destination[van], state.releaseTick[van]);
  });
  state.observer = {
    ...state.observer,
    noted(van, reason) {
      if (reason === LOADING) add(van, "loads", state.destination[van], state.tick[0]);
      else if (reason === NO_ORDERS) add(van, "docks", NONE, state.releaseTick[van]);
      else if (reason === MOVING && state.lane[van] === NONE) add(van, "leaves", NONE, state.loadedTick[van]);
      else if (reason === MOVING) endStandstill(van, true);
      else if (isStanding(reason) && stoppedAt[van] === NONE) stoppedAt[van] = state.movedTick[van];
    },
  };
  simulation.playUntil(findings.through);
  simulation.settle();
  for (let van = 0; van < state.vanCount; van++) endStandstill(van, false);
  return { events, vanEvents, jamsToldUntil };
}
