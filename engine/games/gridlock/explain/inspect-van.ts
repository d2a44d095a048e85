import { meanBy, sum } from "es-toolkit";
import { lazySection, type Sheet } from "../../../analysis/explaining.ts";
import type { Inspection, Section } from "../../../core/explainer.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, moment, prose, type Prose } from "../../../text/prose.ts";
import { vanRef } from "../refs.ts";
import { NONE } from "../rules/city.ts";
import { avoidCost, baseCost, congestionCost, laneCost } from "../rules/costs.ts";
import { EXIT_BLOCKED, isRefused, isStanding } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import type { VanMoment } from "./event-log.ts";
import { statusWords, whyOf } from "./why.ts";
import { laneLink, nodeLink } from "../words.ts";

function momentText({ kind, tick, place, ticks }: VanMoment, now = Infinity): Prose {
  const time = counted(ticks ?? 0, "tick");
  switch (kind) {
    case "loads":
      return prose`Starts loading for ${nodeLink(place)}.`;
    case "leaves":
      return ticks === 0 ? prose`Leaves the depot.` : prose`Leaves the depot, after ${time} ready.`;
    case "delivers":
      return prose`Delivers at ${nodeLink(place)}, ${time} after leaving.`;
    case "docks":
      return prose`Docks, after a round trip of ${time}.`;
    case "stands":
      if (now < tick + (ticks ?? Infinity))
        return prose`Stands in ${laneLink(place)}, for ${counted(now - tick, "tick")} so far.`;
      return prose`Stands in ${laneLink(place)} ${ticks === null ? "from here on" : `for ${time}`}.`;
  }
}

export const vanStory = (moments: VanMoment[]): Inspection["history"] =>
  moments.map((entry) => ({
    tick: entry.tick,
    text: momentText(entry),
    textAt: (now) => momentText(entry, now),
  }));

/** What the rest of the route would cost in a search made now, term by term. */
function routeCost(state: State, van: number): Section[] {
  const lanes = routeOf(state, van).slice(state.lane[van] === NONE ? 0 : 1);
  if (lanes.length === 0) return [];
  const seat = state.seatOf[van];
  const plan = state.plans[seat];
  const total = (term: (lane: number) => number) => sum(lanes.map(term));
  const base = total(baseCost);
  const congestion = total((lane) => congestionCost(plan, state.occupancy[lane]));
  const penalty = total((lane) => avoidCost(plan, lane));
  const discount = base + congestion + penalty - total((lane) => laneCost(plan, lane, state.occupancy[lane]));
  const noise = total((lane) => state.noise[lane * SEAT_COUNT + seat]);
  const vansAhead = total((lane) => state.occupancy[lane]);
  const facts = [
    { label: "Base", value: prose`${base}, for ${counted(lanes.length, "lane")}` },
    {
      label: "Congestion",
      value: prose`+${congestion}, for ${counted(vansAhead, "van")} at weight ${plan.congestion_weight}`,
    },
    ...(plan.avoid === NONE ? [] : [{ label: "Avoid penalty", value: prose`+${penalty}` }]),
    ...(plan.corridor === NONE ? [] : [{ label: "Corridor discount", value: prose`−${discount}` }]),
    { label: "Tie noise", value: prose`+${noise}` },
    { label: "Total", value: prose`${base + congestion + penalty - discount + noise}` },
  ];
  return [{ title: "Cost of the route ahead, now", facts }];
}

function tripsText(moments: VanMoment[], tick: number): Prose {
  const trips = moments.filter((entry) => entry.kind === "delivers" && entry.tick <= tick);
  if (trips.length === 0) return ["None"];
  return prose`${trips.length}, averaging ${Math.round(meanBy(trips, ({ ticks }) => ticks ?? 0))} ticks to the door`;
}

/** A van is routed when its loading ends, when it has delivered, and whenever a replan finds another way. */
function lastRouteText(state: State, van: number): Prose {
  const { tick, occasion } = [
    { tick: state.loadedTick[van] + 1, occasion: "when its loading ended" },
    { tick: state.deliveredTick[van] + 1, occasion: "home after delivering" },
    { tick: state.reroutedTick[van] + 1, occasion: "by a replan" },
  ].reduce((a, b) => (b.tick > a.tick ? b : a));
  return prose`${moment(tick, vanRef(van))}, ${occasion}`;
}

export function inspectVan(
  replay: GridlockReplay,
  state: State,
  van: number,
  moments: () => VanMoment[],
): Sheet {
  const [tick, seat, lane, reason] = [state.tick[0], state.seatOf[van], state.lane[van], state.reason[van]];
  const stood = isStanding(reason) ? tick - 1 - state.movedTick[van] : 0;
  const home = nodeLink(state.homes[seat]);
  const facts = [
    { label: "Fleet", value: prose`${seatLink(replay.episode, seat)}` },
    {
      label: "Position",
      value:
        lane === NONE ? prose`In the depot at ${home}` : prose`${laneLink(lane)}, cell ${state.cell[van]}`,
    },
    {
      label: "Parcel",
      value:
        state.parcel[van] === NONE
          ? prose`None`
          : prose`No. ${state.parcel[van]}, for ${nodeLink(state.destination[van])}`,
    },
    ...(lane === NONE
      ? []
      : [
          {
            label: "Target",
            value: state.carrying[van] ? prose`${nodeLink(state.target[van])}` : prose`Home, ${home}`,
          },
          { label: "Left the depot", value: prose`${moment(state.releaseTick[van] + 1, vanRef(van))}` },
          { label: "Last new route", value: lastRouteText(state, van) },
        ]),
  ];
  return {
    title: vanRef(van),
    kind: "Van",
    seat,
    status: prose`${statusWords(state, van)}${stood > 0 ? `, still for ${counted(stood, "tick")}` : ""}`,
    trouble: isRefused(reason) || reason === EXIT_BLOCKED || stood > state.config.signalCycleTicks,
    why: whyOf(replay, state, van),
    sections: [
      lazySection("Now", () => [...facts, { label: "Trips so far", value: tripsText(moments(), tick) }]),
      ...routeCost(state, van),
    ],
  };
}
