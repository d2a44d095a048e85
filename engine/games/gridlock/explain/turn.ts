import { sum } from "es-toolkit";
import type { SeatTurn, Section } from "../../../core/explainer.ts";
import { TALK_LEFT_OUT } from "../../../core/trust.ts";
import { SEATS } from "../../../core/episode.ts";
import { percent, sentences, shares } from "../../../text/phrases.ts";
import { counted, listOf, moment, prose, quote, type Prose } from "../../../text/prose.ts";
import { earlierEdits, isInForce, takeoverWords, WHAT_IF_MARK } from "../../../core/edit.ts";
import type { GridlockEpisode } from "../episode.ts";
import { emitEvents } from "../events.ts";
import { nodeAt } from "../rules/city.ts";
import { congestionCost } from "../rules/costs.ts";
import { ticksByReason } from "../rules/notes.ts";
import { LEVERS, releaseAllowance, replanThreshold, roadCap, type Lever, type Plan } from "../rules/plan.ts";
import { HELD_BY_CAP, HELD_BY_SPREAD, isObstructed, MOVING, NO_ORDERS } from "../rules/reasons.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { hotLanes, rememberHeadline, seatView, type SeatView } from "../seat-view.ts";
import type { GridlockReplay } from "../types.ts";
import { changeOf } from "../experiments/changes.ts";
import { failureText } from "./failures.ts";
import {
  districtLink,
  laneLink,
  LEVER_LABELS,
  leverText,
  leverValue,
  nodeLink,
  settingsList,
  vanTicks,
} from "../words.ts";

const PRIORITY_WORDS = {
  fifo: "Oldest order first.",
  near: "Nearest order first.",
  far: "Farthest order first.",
};

/** `spent` is the seat's van-ticks in the turn, by reason. */
function leverResult(plan: Plan, lever: Lever, fleetSize: number, spent: number[]): Prose | null {
  const held = (reason: number) =>
    spent[reason] > 0 ? `which held vans for ${vanTicks(spent[reason])}` : "which held none back";
  switch (lever) {
    case "congestion_weight":
      return prose`Ten vans in a lane add ${congestionCost(plan, 10)} to its cost.`;
    case "patience":
      return prose`Replans at ${replanThreshold(plan)} vans in the lane after next.`;
    case "dispatch":
      return prose`A cap of ${counted(roadCap(plan, fleetSize), "van")}, ${held(HELD_BY_CAP)}.`;
    case "spread":
      return prose`Up to ${counted(releaseAllowance(plan), "van")} a step, ${held(HELD_BY_SPREAD)}.`;
    case "priority":
      return [PRIORITY_WORDS[plan.priority]];
    default:
      return null;
  }
}

function shownSections(
  episode: GridlockEpisode,
  state: State,
  seat: number,
  { you, city, fleets, events_last_turn, turn, of, ticks_left }: SeatView,
): Section[] {
  const orNone = (items: Prose[]): Prose => (items.length > 0 ? listOf(items) : ["none"]);
  const seconds = (time: number) => `${Number(time.toFixed(1))} s`;
  const hotLane = (lane: number, place: number) => {
    const { q, blocked_s } = city.hot_lanes[place];
    return prose`${laneLink(lane)} ${q}${blocked_s > 0 ? ` (stop line still for ${seconds(blocked_s)})` : ""}`;
  };
  const lastPlan = (note: string) => {
    const levers = settingsList(state.plans[seat], LEVERS);
    return prose`${levers}${note === "" ? "" : prose`, with the note ${quote(note)}`}`;
  };
  const warm = [...state.heat.keys()]
    .filter((district) => state.heat[district] > 0)
    .sort((a, b) => state.heat[b] - state.heat[a]);
  return [
    {
      title: "Its fleet",
      facts: [
        {
          label: "On the road",
          value: prose`${you.on_road_loaded} loaded and ${you.on_road_empty} empty; ${you.stalled} stalled`,
        },
        {
          label: "Docked",
          value: prose`${you.docked}: ${you.loading} loading and ${you.waiting_dispatch} ready`,
        },
        {
          label: "Delivered",
          value: prose`${you.delivered}, with a mean trip of ${you.mean_trip_seconds.toFixed(1)} s`,
        },
        { label: "Delivered in the turn before last", value: prose`${you.delivered_last_turn}` },
        { label: "Blocked", value: prose`${you.stalled_pct}% of its moves` },
        { label: "Backlog", value: prose`${you.backlog}` },
        {
          label: "Oldest orders",
          value: orNone(
            you.next_orders.map(
              ({ dest, age_s }) => prose`${nodeLink(nodeAt(dest[0], dest[1]))} ${seconds(age_s)} old`,
            ),
          ),
        },
        { label: "Last plan", value: you.last_plan ? lastPlan(you.last_plan.note) : ["none"] },
      ],
    },
    {
      title: "The city",
      facts: [
        { label: "Clock", value: prose`turn ${turn} of ${of}, with ${counted(ticks_left, "tick")} left` },
        { label: "Jam index", value: prose`${city.jam_index}` },
        {
          label: "Heat above 0",
          value: orNone(warm.map((district) => prose`${districtLink(district)} ${state.heat[district]}`)),
        },
        {
          label: "Busiest lanes",
          value: orNone(hotLanes(state).map(hotLane)),
        },
        {
          label: "Deliveries",
          value: shares(
            episode,
            fleets.map(({ delivered }) => delivered),
          ),
        },
        {
          label: "Vans on the road",
          value: shares(
            episode,
            fleets.map(({ on_road }) => on_road),
          ),
        },
        { label: "Events last turn", value: orNone(events_last_turn.map((text) => [text])) },
      ],
    },
  ];
}

/** Plays the turn before, since a view is taken ahead of the turn's start and lists that turn's events. */
function playUpTo(
  replay: GridlockReplay,
  turn: number,
): { simulation: GridlockSimulation; lastTurn: string[] } {
  const { episode } = replay;
  const lastTurn: string[] = [];
  if (turn === 0) return { simulation: new GridlockSimulation(episode), lastTurn };
  const simulation = replay.cursor().seek((turn - 1) * episode.turnTicks);
  emitEvents(simulation, (event) => rememberHeadline(lastTurn, event));
  simulation.playUntil(turn * episode.turnTicks);
  simulation.state.observer = null;
  return { simulation, lastTurn };
}

/** What a what-if decided for a seat at a turn, in place of the recording. */
function whatIfPart(episode: GridlockEpisode, turn: number, seat: number) {
  const plan = episode.plans[turn][seat];
  const changes = earlierEdits(episode, changeOf)
    .filter((change) => change.seat === seat && isInForce(change.edit, turn))
    .sort((a, b) => a.edit.turn - b.edit.turn);
  const handover = changes.filter((change) => change.lever === null).at(-1);
  const edited = LEVERS.filter((lever) =>
    changes.some((change) => change.lever === lever && change.edit.value === leverText(plan, lever)),
  );
  const names = listOf(edited.map((lever) => LEVER_LABELS[lever].toLowerCase()));
  const lines = [
    !!handover?.baseline && prose`This what-if hands the seat to the ${handover.edit.value} baseline.`,
    edited.length > 0 && prose`Its ${names} came from this what-if, not from the seat.`,
  ];
  return { edited, lines: lines.filter((line) => line !== false) };
}

/** All that the file itself says of a seat's turn. */
function recordedTurn(episode: GridlockEpisode, turn: number, seat: number): SeatTurn {
  const plan = episode.plans[turn][seat];
  const previous = episode.plans[turn - 1]?.[seat] ?? plan;
  const whatIf = whatIfPart(episode, turn, seat);
  const failures = episode.clockEvents.flatMap((event) =>
    event.type === "fallback" && event.turn === turn && event.seat === seat
      ? [failureText(episode, event)]
      : [],
  );
  return {
    seat,
    source: plan.source,
    latencyMs: plan.latency_ms,
    failures: [
      ...failures,
      ...(episode.withoutTalk && plan.source !== "scripted" ? [TALK_LEFT_OUT] : []),
      ...takeoverWords(episode, seat, turn),
      ...whatIf.lines,
    ],
    decisions: LEVERS.map((lever) => ({
      subject: [LEVER_LABELS[lever]],
      value: prose`${leverValue(plan, lever)}${whatIf.edited.includes(lever) ? WHAT_IF_MARK : ""}`,
      was: previous[lever] === plan[lever] ? null : leverText(previous, lever),
      result: null,
    })),
    radio: plan.say,
    notes: plan.note,
    shown: [],
    view: null,
    result: [],
  };
}

export function describeTurn(replay: GridlockReplay, turn: number): SeatTurn[] {
  const { episode, findings } = replay;
  if (!episode.plans[turn]) return [];
  const recorded = SEATS.map((seat) => recordedTurn(episode, turn, seat));
  const start = turn * episode.turnTicks;
  const cutShort = findings.through < start + episode.turnTicks && replay.stopsEarly;
  if (cutShort && start >= findings.through) return recorded;

  const { simulation, lastTurn } = playUpTo(replay, turn);
  const { state } = simulation;
  const before = SEATS.map((seat) => {
    const view = seatView(simulation, seat, lastTurn);
    return { view, shown: shownSections(episode, state, seat, view), ticks: ticksByReason(state, seat) };
  });
  simulation.playUntil(Math.min(findings.through, start + episode.turnTicks));

  return before.map(({ view, shown, ticks }, seat) => {
    const plan = episode.plans[turn][seat];
    const spent = ticksByReason(state, seat).map((total, reason) => total - ticks[reason]);
    const share = (part: number) => percent(part, sum(spent));
    const obstructed = sum(spent.filter((_, reason) => isObstructed(reason)));
    return {
      ...recorded[seat],
      decisions: recorded[seat].decisions.map((decision, index) => ({
        ...decision,
        result: leverResult(plan, LEVERS[index], episode.config.fleetSize, spent),
      })),
      shown,
      view,
      result: sentences(
        prose`Delivered ${state.delivered[seat] - view.you.delivered}; backlog ${view.you.backlog} → ${state.backlog[seat]}. Van time: ${share(spent[MOVING])} moving, ${share(obstructed)} behind other vans, ${share(spent[HELD_BY_CAP] + spent[HELD_BY_SPREAD])} held by the plan, ${share(spent[NO_ORDERS])} without orders.`,
        cutShort && prose`That is only as far as ${moment(findings.through)}, the last good check.`,
      ),
    };
  });
}
