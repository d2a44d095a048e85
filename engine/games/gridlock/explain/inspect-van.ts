import { meanBy, sum } from "es-toolkit";
import { factSection, lazySection, storyOf, type Sheet } from "../../../analysis/explaining.ts";
import type { Inspection, Section } from "../../../core/explainer.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { vanRef } from "../refs.ts";
import { NONE } from "../rules/city.ts";
import { avoidCost, baseCost, congestionCost, laneCost } from "../rules/costs.ts";
import { EXIT_BLOCKED, isRefused, isStanding } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import type { VanEvent } from "./played-events.ts";
import { statusWords, whyOf } from "./why.ts";
import { laneLink, nodeLink } from "../words.ts";

function eventText({ kind, tick, place, ticks }: VanEvent, now = Infinity): Prose {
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

export const vanStory = (vanEvents: VanEvent[]): Inspection["history"] =>
  storyOf(vanEvents.map((entry) => ({ tick: entry.tick, describe: (now) => eventText(entry, now) })));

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
  const facts = {
    Base: prose`${base}, for ${counted(lanes.length, "lane")}`,
    Congestion: prose`+${congestion}, for ${counted(vansAhead, "van")} at weight ${plan.congestion_weight}`,
    "Avoid penalty": plan.avoid !== NONE && prose`+${penalty}`,
    "Corridor discount": plan.corridor !== NONE && prose`−${discount}`,
    "Tie noise": prose`+${noise}`,
    Total: base + congestion + penalty - discount + noise,
  };
  return [factSection("Cost of the route ahead, now", facts)];
}

function tripsText(vanEvents: VanEvent[], tick: number): Prose {
  const trips = vanEvents.filter((entry) => entry.kind === "delivers" && entry.tick <= tick);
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
  return prose`${tickLink(tick, vanRef(van))}, ${occasion}`;
}

export function inspectVan(
  replay: GridlockReplay,
  state: State,
  van: number,
  vanEvents: () => VanEvent[],
): Sheet {
  const [tick, seat, lane, reason] = [state.tick[0], state.seatOf[van], state.lane[van], state.reason[van]];
  const stood = isStanding(reason) ? tick - 1 - state.movedTick[van] : 0;
  const home = nodeLink(state.homes[seat]);
  const [isOut, parcel] = [lane !== NONE, state.parcel[van]];
  const facts = {
    Fleet: seatLink(replay.episode, seat),
    Position: isOut ? prose`${laneLink(lane)}, cell ${state.cell[van]}` : prose`In the depot at ${home}`,
    Parcel: parcel === NONE ? "None" : prose`No. ${parcel}, for ${nodeLink(state.destination[van])}`,
    Target: isOut && (state.carrying[van] ? nodeLink(state.target[van]) : prose`Home, ${home}`),
    "Left the depot": isOut && tickLink(state.releaseTick[van] + 1, vanRef(van)),
    "Last new route": isOut && lastRouteText(state, van),
  };
  return {
    title: vanRef(van),
    kind: "Van",
    seat,
    status: prose`${statusWords(state, van)}${stood > 0 ? `, still for ${counted(stood, "tick")}` : ""}`,
    trouble: isRefused(reason) || reason === EXIT_BLOCKED || stood > state.config.signalCycleTicks,
    why: whyOf(replay, state, van),
    sections: [
      lazySection("Now", () => ({ ...facts, "Trips so far": tripsText(vanEvents(), tick) })),
      ...routeCost(state, van),
    ],
  };
}
