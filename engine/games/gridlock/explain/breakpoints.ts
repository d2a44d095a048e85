import type { Breakpoint } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { seatRef, type Ref } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { parseRef, vanRef, type Thing } from "../refs.ts";
import { districtOf, LANE_HEAD, NONE } from "../rules/city.ts";
import { loadingTime } from "../rules/config.ts";
import { LOADING } from "../rules/reasons.ts";
import { isFull } from "../rules/queries.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { hasJustDocked, STALL_TICKS } from "../rules/vans.ts";
import { changedLevers, isDistrictLever } from "../words.ts";

/** `last` is the tick just played. */
interface Trigger {
  id: string;
  label: string;
  happened: (state: State, van: number, last: number) => boolean;
  /** The one lane in which it happened, or `NONE` for the depot. If left out, the van's own. */
  laneOf?(state: State, van: number, last: number): number;
}

const laneAsTickBegan = (state: State, van: number, last: number): number =>
  state.enteredTick[van] === last ? state.fromLane[van] : state.lane[van];

const hasJustLoaded = (state: State, van: number, last: number): boolean =>
  state.carrying[van] === 1 && state.loadedTick[van] === last;

export const VAN_TRIGGERS: Trigger[] = [
  {
    id: "stalls",
    label: "A van stalls",
    happened: (state, van, last) => state.lane[van] !== NONE && last - state.movedTick[van] === STALL_TICKS,
  },
  {
    id: "moves",
    label: "A van moves again",
    happened: (state, van, last) => state.resumedTick[van] === last,
    laneOf: laneAsTickBegan,
  },
  {
    id: "new-order",
    label: "A van takes an order",
    happened: (state, van, last) =>
      state.reason[van] === LOADING && state.loadedTick[van] === last + loadingTime(state.config),
  },
  {
    id: "leaves",
    label: "A van leaves the depot",
    happened: (state, van, last) => state.lane[van] !== NONE && state.releaseTick[van] === last,
    laneOf: () => NONE,
  },
  {
    id: "new-route",
    label: "A van gets a new route",
    happened: (state, van, last) =>
      hasJustLoaded(state, van, last) ||
      state.deliveredTick[van] === last ||
      state.reroutedTick[van] === last,
    laneOf: (state, van, last) =>
      hasJustLoaded(state, van, last)
        ? NONE
        : (state.deliveredTick[van] === last ? state.fromLane : state.lane)[van],
  },
  {
    id: "delivers",
    label: "A van delivers",
    happened: (state, van, last) => state.deliveredTick[van] === last,
    laneOf: laneAsTickBegan,
  },
  { id: "docks", label: "A van docks", happened: hasJustDocked, laneOf: laneAsTickBegan },
  {
    id: "lane-fills",
    label: "A van fills a lane",
    happened: (state, van, last) =>
      state.enteredTick[van] === last && state.cell[van] === 0 && isFull(state, state.lane[van]),
  },
];

/** A lane counts as being at the node, and so in the district, that it leads to. */
function concerns({ kind, id }: Thing, state: State, van: number, lane: number): boolean {
  const seat = state.seatOf[van];
  const node = lane === NONE ? state.homes[seat] : LANE_HEAD[lane];
  return id === { van, seat, depot: state.setup.depots[seat], lane, node, district: districtOf(node) }[kind];
}

export function breakpointsOf(episode: GridlockEpisode): Breakpoint<GridlockSimulation>[] {
  /** A selection that names nothing concerns nothing. */
  const testing = (find: (state: State, thing: Thing | null) => Ref[]) => (ref: Ref | null) => {
    const thing = ref === null ? null : parseRef(ref, SEATS.length * episode.config.fleetSize);
    return ({ state }: GridlockSimulation) => (thing || ref === null ? find(state, thing) : []);
  };
  const replanners = (state: State, thing: Thing | null) => {
    const turn = state.turn[0];
    if (turn < 1 || state.tick[0] !== turn * episode.turnTicks) return [];
    return SEATS.filter((seat) => changesPlan(episode, turn, seat, thing)).map(seatRef);
  };
  return [
    ...VAN_TRIGGERS.map((trigger) => ({
      id: trigger.id,
      label: trigger.label,
      test: testing((state, thing) => vansMeeting(trigger, state, thing)),
    })),
    { id: "new-plan", label: "A plan changes", test: testing(replanners) },
  ];
}

function vansMeeting(trigger: Trigger, state: State, thing: Thing | null): Ref[] {
  const last = state.tick[0] - 1;
  const vans = [];
  for (let van = 0; last >= 0 && van < state.vanCount; van++) {
    if (!trigger.happened(state, van, last)) continue;
    const lane = trigger.laneOf?.(state, van, last) ?? state.lane[van];
    if (!thing || concerns(thing, state, van, lane)) vans.push(vanRef(van));
  }
  return vans;
}

/** A plan concerns its fleet, and a district that it starts or stops naming. */
function changesPlan(episode: GridlockEpisode, turn: number, seat: number, thing: Thing | null): boolean {
  const [before, plan] = [episode.plans[turn - 1][seat], episode.plans[turn][seat]];
  const levers = changedLevers(before, plan);
  if (levers.length === 0 || !thing) return levers.length > 0;
  const { kind, id } = thing;
  if (kind === "van") return Math.floor(id / episode.config.fleetSize) === seat;
  if (kind === "district")
    return levers.filter(isDistrictLever).some((lever) => before[lever] === id || plan[lever] === id);
  return kind === "seat" ? id === seat : kind === "depot" && id === episode.seatDepots[seat];
}
