import { sum } from "es-toolkit";
import type { LogEntry } from "../../../core/explainer.ts";
import { seatLink, shares } from "../../../text/phrases.ts";
import { counted, listOf, prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import type { ClockEvent, GridlockEpisode } from "../episode.ts";
import type { GameEvent } from "../events.ts";
import { districtRef, laneRef, nodeRef, vanRef } from "../refs.ts";
import { DISTRICT_NAMES, LANE_DISTRICT, nodeAt } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { MOST_JAMS_TOLD, type EventLog } from "./event-log.ts";
import { failureText } from "./failures.ts";
import {
  changedLevers,
  districtLink,
  laneLink,
  LEVER_LABELS,
  leverValue,
  nodeLink,
  vanLink,
} from "./words.ts";

export const LOG_KINDS = {
  deliver: "Delivery",
  jam: "Jam",
  jam_clear: "Jam clears",
  gridlock: "Gridlock",
  turn_start: "Turn starts",
  plan: "Plan",
  meter: "Vans held",
  heat: "Jam index",
  fallback: "Failed reply",
  budget_guard: "Budget guard",
  match_start: "Start",
  end: "End",
};

/** The events of a turn's start are in the state at their own tick. The others show one tick later. */
const SHOWN_AT_ONCE = ["turn_start", "plan", "meter", "fallback", "budget_guard", "match_start", "end"];

const entry = (
  { type, t }: Pick<GameEvent, "type" | "t">,
  seat: number | null,
  refs: Ref[],
  describe: () => Prose,
): LogEntry => ({
  tick: SHOWN_AT_ONCE.includes(type) ? t : t + 1,
  kind: type,
  seat,
  refs: seat === null ? refs : [...refs, seatRef(seat)],
  describe,
});

function planText(episode: GridlockEpisode, turn: number, seat: number): Prose {
  const plan = episode.plans[turn][seat];
  const changes = changedLevers(episode.plans[turn - 1]?.[seat], plan).map(
    (lever) => prose`${LEVER_LABELS[lever].toLowerCase()} ${leverValue(plan, lever)}`,
  );
  const who = prose`${seatLink(episode, seat)}${plan.source === "fallback" ? "'s fallback" : ""}`;
  const what = changes.length > 0 ? prose`${who} sets ${listOf(changes)}.` : prose`${who} keeps its plan.`;
  return plan.say === "" ? what : prose`${what} It says ${quote(plan.say)}`;
}

function playedEntry(episode: GridlockEpisode, event: GameEvent, van: number): LogEntry {
  const number = (key: string) => Number(event[key]);
  const seatNamed = (alias: unknown) => episode.seats.findIndex((seat) => seat.alias === alias);
  const lane = number("lane");
  const laneRefs = () => [laneRef(lane), districtRef(LANE_DISTRICT[lane])];
  switch (event.type) {
    case "deliver": {
      const node = nodeAt(...(event.d as [number, number]));
      return entry(
        event,
        number("f"),
        [vanRef(van), nodeRef(node)],
        () => prose`${vanLink(van)} delivers at ${nodeLink(node)} in ${counted(number("trip"), "tick")}.`,
      );
    }
    case "jam":
      return entry(
        event,
        null,
        laneRefs(),
        () => prose`${laneLink(lane)} jams, with ${counted(number("q"), "van")}.`,
      );
    case "jam_clear":
      return entry(
        event,
        null,
        laneRefs(),
        () => prose`${laneLink(lane)} clears after ${counted(number("duration_ticks"), "tick")}.`,
      );
    case "gridlock": {
      const district = DISTRICT_NAMES.indexOf(String(event.district_name));
      const involved = event.fleets_involved as { fleet: string; vans: number }[];
      const vans = episode.seats.map(({ alias }) => involved.find(({ fleet }) => fleet === alias)?.vans ?? 0);
      return entry(
        event,
        null,
        [districtRef(district)],
        () =>
          prose`Gridlock in ${districtLink(district)}: ${number("blocked_lanes")} full lanes. Vans in them: ${shares(episode, vans)}.`,
      );
    }
    case "plan":
      return entry(event, number("seat"), [], () => planText(episode, number("turn"), number("seat")));
    case "meter":
      return entry(
        event,
        seatNamed(event.fleet),
        [],
        () =>
          prose`${seatLink(episode, seatNamed(event.fleet))} holds ${counted(number("held"), "van")}, dispatch ${number("dispatch")}.`,
      );
    case "turn_start":
      return entry(
        event,
        null,
        [],
        () => prose`Turn ${number("turn")} starts: ${sum(event.delivered as number[])} delivered.`,
      );
    default:
      return entry(
        event,
        null,
        [],
        () => prose`Jam index ${number("jam_index")}, ${counted(sum(event.on_road as number[]), "van")} out.`,
      );
  }
}

function clockEntry(episode: GridlockEpisode, event: ClockEvent): LogEntry {
  return event.type === "fallback"
    ? entry(event, event.seat, [], () => prose`${seatLink(episode, event.seat)}: ${failureText(event)}`)
    : entry(
        event,
        null,
        [],
        () => prose`The budget guard comes on, with ${event.remaining_s.toFixed(0)} s of wall clock left.`,
      );
}

export function logOf(replay: GridlockReplay, eventLog: EventLog): LogEntry[] {
  const { episode, findings, outcome } = replay;
  const entries = [
    entry(
      { type: "match_start", t: 0 },
      null,
      [],
      () => prose`The episode starts, with ${counted(episode.config.fleetSize, "van")} in each fleet.`,
    ),
    ...episode.clockEvents
      .filter(({ t }) => t <= findings.through)
      .map((event) => clockEntry(episode, event)),
    ...eventLog.events.map(({ event, van }) => playedEntry(episode, event, van)),
  ];
  if (eventLog.jamsToldUntil !== null) {
    const describe = () =>
      prose`The log stops listing jams here, after ${MOST_JAMS_TOLD}. The incidents cover them all.`;
    entries.push(entry({ type: "jam", t: eventLog.jamsToldUntil }, null, [], describe));
  }
  if (!replay.stopsEarly)
    entries.push(entry({ type: "end", t: findings.through }, null, [], () => [outcome.ending]));
  return entries.sort((a, b) => a.tick - b.tick);
}
