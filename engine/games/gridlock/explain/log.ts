import { sum, uniq } from "es-toolkit";
import type { LogEntry } from "../../../core/explainer.ts";
import { seatLink, shares } from "../../../text/phrases.ts";
import { counted, prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import type { ClockEvent, GridlockEpisode } from "../episode.ts";
import type { GameEvent } from "../events.ts";
import { depotRef, districtRef, laneRef, nodeRef, vanRef } from "../refs.ts";
import { DISTRICT_NAMES, LANE_DISTRICT, LANE_HEAD, NONE } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { MOST_JAMS_TOLD, type EventLog, type Happening } from "./event-log.ts";
import { failureText } from "./failures.ts";
import { changedLevers, districtLink, laneLink, nodeLink, settingsList, vanLink } from "../words.ts";

export const LOG_KINDS = {
  deliver: "Delivery",
  jam: "Jam",
  jam_clear: "Jam clears",
  gridlock: "Gridlock",
  turn_start: "Turn starts",
  plan: "Plan",
  meter: "Vans waiting",
  heat: "Jam index",
  fallback: "Failed request",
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
  refs,
  describe,
});

/** A seat and its depot are one thing to a filter. */
const fleetRefs = ({ seatDepots }: GridlockEpisode, seat: number): Ref[] => [
  seatRef(seat),
  depotRef(seatDepots[seat]),
];

const placeRefs = (lane: number): Ref[] => [
  laneRef(lane),
  nodeRef(LANE_HEAD[lane]),
  districtRef(LANE_DISTRICT[lane]),
];

function planText(episode: GridlockEpisode, turn: number, seat: number): Prose {
  const plan = episode.plans[turn][seat];
  const changes = changedLevers(episode.plans[turn - 1]?.[seat], plan);
  const who = prose`${seatLink(episode, seat)}${plan.source === "fallback" ? "'s fallback" : ""}`;
  const what =
    changes.length > 0 ? prose`${who} sets ${settingsList(plan, changes)}.` : prose`${who} keeps its plan.`;
  return plan.say === "" ? what : prose`${what} It says ${quote(plan.say)}`;
}

function playedEntry(episode: GridlockEpisode, { event, lanes, vans }: Happening): LogEntry {
  const number = (key: string) => Number(event[key]);
  const seatOf = (van: number) => Math.floor(van / episode.config.fleetSize);
  const told = (seat: number | null, subjects: Ref[], describe: () => Prose) => {
    const fleets = (seat === null ? uniq(vans.map(seatOf)) : [seat]).flatMap((seat) =>
      fleetRefs(episode, seat),
    );
    const refs = [...subjects, ...lanes.flatMap(placeRefs), ...fleets, ...vans.map(vanRef)];
    return entry(event, seat, uniq(refs), describe);
  };
  const [lane] = lanes;
  switch (event.type) {
    case "deliver": {
      const describe = () =>
        prose`${vanLink(vans[0])} delivers at ${nodeLink(LANE_HEAD[lane])} in ${counted(number("trip"), "tick")}.`;
      return told(number("f"), [vanRef(vans[0])], describe);
    }
    case "jam":
      return told(null, [], () => prose`${laneLink(lane)} jams, with ${counted(number("q"), "van")}.`);
    case "jam_clear": {
      const describe = () =>
        prose`${laneLink(lane)} clears after ${counted(number("duration_ticks"), "tick")}.`;
      return told(null, [], describe);
    }
    case "gridlock": {
      const district = DISTRICT_NAMES.indexOf(String(event.district_name));
      const bySeat = episode.seats.map((_, seat) => vans.filter((van) => seatOf(van) === seat).length);
      const describe = () =>
        prose`Gridlock in ${districtLink(district)}: ${lanes.length} full lanes. Vans in them: ${shares(episode, bySeat)}.`;
      return told(null, [districtRef(district)], describe);
    }
    case "plan": {
      const [turn, seat] = [number("turn"), number("seat")];
      const { corridor, avoid } = episode.plans[turn][seat];
      const districts = [corridor, avoid].filter((district) => district !== NONE).map(districtRef);
      return told(seat, [seatRef(seat), ...districts], () => planText(episode, turn, seat));
    }
    case "meter": {
      const seat = episode.seats.findIndex(({ alias }) => alias === event.fleet);
      const describe = () =>
        prose`${seatLink(episode, seat)} has ${counted(number("held"), "loaded van")} in the depot, at dispatch ${number("dispatch")}.`;
      return told(seat, [], describe);
    }
    case "turn_start":
      return told(
        null,
        [],
        () => prose`Turn ${number("turn")} starts: ${sum(event.delivered as number[])} delivered.`,
      );
    default: {
      const describe = () =>
        prose`Jam index ${number("jam_index")}, ${counted(sum(event.on_road as number[]), "van")} out.`;
      return told(null, [], describe);
    }
  }
}

function clockEntry(episode: GridlockEpisode, event: ClockEvent): LogEntry {
  return event.type === "fallback"
    ? entry(
        event,
        event.seat,
        fleetRefs(episode, event.seat),
        () => prose`${seatLink(episode, event.seat)}: ${failureText(episode, event)}`,
      )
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
    ...eventLog.events.map((happening) => playedEntry(episode, happening)),
  ];
  if (eventLog.jamsToldUntil !== null) {
    const describe = () => prose`The log stops listing jams here, after ${MOST_JAMS_TOLD}.`;
    entries.push(entry({ type: "jam", t: eventLog.jamsToldUntil }, null, [], describe));
  }
  if (!replay.stopsEarly)
    entries.push(entry({ type: "end", t: findings.through }, null, [], () => [outcome.ending]));
  return entries.sort((a, b) => a.tick - b.tick);
}
