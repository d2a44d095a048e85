import type { Breakpoint } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { seatRef } from "../../../text/prose.ts";
import { isFull } from "../analysis/spillback.ts";
import type { GridlockEpisode } from "../episode.ts";
import { parseRef, vanRef, type Thing } from "../refs.ts";
import { LANE_DISTRICT, LANE_HEAD, NONE } from "../rules/city.ts";
import { loadingTime } from "../rules/config.ts";
import { LOADING, MOVING } from "../rules/reasons.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { hasJustDocked, STALL_TICKS } from "../rules/vans.ts";
import { changedLevers } from "./words.ts";

/** `last` is the tick just played. */
type VanTest = (state: State, van: number, last: number) => boolean;

const VAN_TESTS: [id: string, label: string, test: VanTest][] = [
  [
    "stalls",
    "A van stalls",
    (state, van, last) => state.lane[van] !== NONE && last - state.movedTick[van] === STALL_TICKS,
  ],
  [
    "moves",
    "A van moves again",
    (state, van, last) => state.reason[van] === MOVING && state.reasonSince[van] === last,
  ],
  [
    "new-order",
    "A van takes an order",
    (state, van, last) =>
      state.reason[van] === LOADING && state.loadedTick[van] === last + loadingTime(state.config),
  ],
  ["new-route", "A van gets a new route", (state, van, last) => state.reroutedTick[van] === last],
  ["delivers", "A van delivers", (state, van, last) => state.deliveredTick[van] === last],
  ["docks", "A van docks", hasJustDocked],
  [
    "lane-fills",
    "A lane fills",
    (state, van, last) => state.enteredTick[van] === last && isFull(state, state.lane[van]),
  ],
];

/** A place concerns the vans in it, and those that have just left it. */
function concerns({ kind, id }: Thing, state: State, van: number): boolean {
  if (kind === "van") return van === id;
  if (kind === "seat") return state.seatOf[van] === id;
  if (kind === "depot") return state.setup.depots[state.seatOf[van]] === id;
  const placeOf = (lane: number) =>
    kind === "lane" ? lane : kind === "node" ? LANE_HEAD[lane] : LANE_DISTRICT[lane];
  const hasJustCrossed = state.enteredTick[van] === state.tick[0] - 1 && !isFull(state, state.lane[van]);
  return placeOf(state.lane[van]) === id || (hasJustCrossed && placeOf(state.fromLane[van]) === id);
}

export function breakpointsOf({
  config,
  seatDepots,
  plans,
}: GridlockEpisode): Breakpoint<GridlockSimulation>[] {
  const thingOf = (ref: string | null) =>
    ref === null ? null : parseRef(ref, SEATS.length * config.fleetSize);
  const seatsOf = (thing: Thing | null): readonly number[] => {
    if (thing?.kind === "van") return [Math.floor(thing.id / config.fleetSize)];
    if (thing?.kind === "depot") return [seatDepots.indexOf(thing.id)];
    return thing?.kind === "seat" ? [thing.id] : SEATS;
  };
  const newPlan: Breakpoint<GridlockSimulation> = {
    id: "new-plan",
    label: "A plan changes",
    test(ref) {
      const seats = seatsOf(thingOf(ref));
      return ({ tick, state }) =>
        seats
          .filter(
            (seat) =>
              tick === state.turn[0] * config.turnTicks &&
              changedLevers(plans[state.turn[0] - 1]?.[seat], state.plans[seat]).length > 0,
          )
          .map(seatRef);
    },
  };
  const forVans = VAN_TESTS.map(([id, label, happened]): Breakpoint<GridlockSimulation> => ({
    id,
    label,
    test(ref) {
      const thing = thingOf(ref);
      return ({ tick, state }) => {
        const vans = [];
        for (let van = 0; tick > 0 && van < state.vanCount; van++) {
          if (happened(state, van, tick - 1) && (!thing || concerns(thing, state, van)))
            vans.push(vanRef(van));
        }
        return vans;
      };
    },
  }));
  return [...forVans, newPlan];
}
