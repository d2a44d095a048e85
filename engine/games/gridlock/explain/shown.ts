import { factSection, listOrNone } from "../../../analysis/explaining.ts";
import type { Section } from "../../../core/explainer.ts";
import { shares } from "../../../text/phrases.ts";
import { counted, prose, quote } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { nodeAt } from "../rules/city.ts";
import { LEVERS } from "../rules/plan.ts";
import type { State } from "../rules/state.ts";
import { hotLanes, type SeatView } from "../seat-view.ts";
import { districtLink, laneLink, nodeLink, settingsList } from "../words.ts";

const seconds = (time: number) => `${Number(time.toFixed(1))} s`;

/** A seat's view in words. `state` is the one that it was taken from. */
export const shownSections = (
  episode: GridlockEpisode,
  state: State,
  seat: number,
  view: SeatView,
): Section[] => [fleetSection(state, seat, view), citySection(episode, state, view)];

function fleetSection(state: State, seat: number, { you }: SeatView): Section {
  const orders = you.next_orders.map(
    ({ dest, age_s }) => prose`${nodeLink(nodeAt(dest[0], dest[1]))} ${seconds(age_s)} old`,
  );
  const note = you.last_plan?.note ? prose`, with the note ${quote(you.last_plan.note)}` : "";
  return factSection("Its fleet", {
    "On the road": prose`${you.on_road_loaded} loaded and ${you.on_road_empty} empty; ${you.stalled} stalled`,
    Docked: prose`${you.docked}: ${you.loading} loading and ${you.waiting_dispatch} ready`,
    Delivered: prose`${you.delivered}, with a mean trip of ${you.mean_trip_seconds.toFixed(1)} s`,
    "Delivered in the turn before last": you.delivered_last_turn,
    Blocked: prose`${you.stalled_pct}% of its moves`,
    Backlog: you.backlog,
    "Oldest orders": listOrNone(orders),
    "Last plan": you.last_plan ? prose`${settingsList(state.plans[seat], LEVERS)}${note}` : "none",
  });
}

function citySection(episode: GridlockEpisode, state: State, view: SeatView): Section {
  const { city, fleets, turn, of, ticks_left } = view;
  const hotLane = (lane: number, place: number) => {
    const { q, blocked_s } = city.hot_lanes[place];
    return prose`${laneLink(lane)} ${q}${blocked_s > 0 ? ` (stop line still for ${seconds(blocked_s)})` : ""}`;
  };
  const { heat } = state;
  const warm = [...heat.keys()].filter((district) => heat[district] > 0).sort((a, b) => heat[b] - heat[a]);
  const bySeat = (figure: "delivered" | "on_road") => fleets.map((fleet) => fleet[figure]);
  return factSection("The city", {
    Clock: prose`turn ${turn} of ${of}, with ${counted(ticks_left, "tick")} left`,
    "Jam index": city.jam_index,
    "Heat above 0": listOrNone(warm.map((district) => prose`${districtLink(district)} ${heat[district]}`)),
    "Busiest lanes": listOrNone(hotLanes(state).map(hotLane)),
    Deliveries: shares(episode, bySeat("delivered")),
    "Vans on the road": shares(episode, bySeat("on_road")),
    "Events last turn": listOrNone(view.events_last_turn),
  });
}
