import { compact, sum, uniq } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import type { LogEntry } from "../../../core/explainer.ts";
import { seatLink, shares } from "../../../text/phrases.ts";
import { counted, prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import type { ClockEvent, GridlockEpisode } from "../episode.ts";
import type { GameEvent } from "../events.ts";
import { depotRef, districtRef, laneRef, nodeRef, vanRef } from "../refs.ts";
import { LANE_DISTRICT, LANE_HEAD, NONE } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { districtIn, MOST_JAMS_TOLD, type PlayedEvent, type PlayedEvents } from "./played-events.ts";
import { failureWords } from "./failures.ts";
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
  describe: () => Prose,
  seat: number | null = null,
  refs: Ref[] = [],
): LogEntry => ({ tick: SHOWN_AT_ONCE.includes(type) ? t : t + 1, kind: type, seat, refs, describe });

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

const seatOf = ({ config }: GridlockEpisode, van: number): number => Math.floor(van / config.fleetSize);

function playedText(episode: GridlockEpisode, { event, lanes, vans }: PlayedEvent): Prose {
  const number = (key: string) => Number(event[key]);
  const [lane] = lanes;
  switch (event.type) {
    case "deliver":
      return prose`${vanLink(vans[0])} delivers at ${nodeLink(LANE_HEAD[lane])} in ${counted(number("trip"), "tick")}.`;
    case "jam":
      return prose`${laneLink(lane)} jams, with ${counted(number("q"), "van")}.`;
    case "jam_clear":
      return prose`${laneLink(lane)} clears after ${counted(number("duration_ticks"), "tick")}.`;
    case "gridlock": {
      const bySeat = SEATS.map((seat) => vans.filter((van) => seatOf(episode, van) === seat).length);
      return prose`Gridlock in ${districtLink(districtIn(event))}: ${lanes.length} full lanes. Vans in them: ${shares(episode, bySeat)}.`;
    }
    case "plan":
      return planText(episode, number("turn"), number("seat"));
    case "meter":
      return prose`${seatLink(episode, seatIn(episode, event)!)} has ${counted(number("held"), "loaded van")} in the depot, at dispatch ${number("dispatch")}.`;
    case "turn_start":
      return prose`Turn ${number("turn")} starts: ${sum(event.delivered as number[])} delivered.`;
    default:
      return prose`Jam index ${number("jam_index")}, ${counted(sum(event.on_road as number[]), "van")} out.`;
  }
}

/** Each kind of event that is one seat's names it in its own way. */
function seatIn({ seats }: GridlockEpisode, { type, f, seat, fleet }: GameEvent): number | null {
  if (type === "meter") return seats.findIndex(({ alias }) => alias === fleet);
  return type === "deliver" ? Number(f) : type === "plan" ? Number(seat) : null;
}

/** What an event is mainly about, where that is not its lane. */
function subjectsOf({ plans }: GridlockEpisode, { event, vans }: PlayedEvent): Ref[] {
  if (event.type === "deliver") return [vanRef(vans[0])];
  if (event.type === "gridlock") return [districtRef(districtIn(event))];
  if (event.type !== "plan") return [];
  const { corridor, avoid } = plans[Number(event.turn)][Number(event.seat)];
  return [
    seatRef(Number(event.seat)),
    ...[corridor, avoid].filter((district) => district !== NONE).map(districtRef),
  ];
}

function playedEntry(episode: GridlockEpisode, played: PlayedEvent): LogEntry {
  const { event, lanes, vans } = played;
  const seat = seatIn(episode, event);
  const seats = seat === null ? uniq(vans.map((van) => seatOf(episode, van))) : [seat];
  const fleets = seats.flatMap((one) => fleetRefs(episode, one));
  const refs = [...subjectsOf(episode, played), ...lanes.flatMap(placeRefs), ...fleets, ...vans.map(vanRef)];
  return entry(event, () => playedText(episode, played), seat, uniq(refs));
}

function clockEntry(episode: GridlockEpisode, event: ClockEvent): LogEntry {
  if (event.type !== "fallback")
    return entry(
      event,
      () => prose`The budget guard comes on, with ${event.remaining_s.toFixed(0)} s of wall clock left.`,
    );
  const describe = () => prose`${seatLink(episode, event.seat)}: ${failureWords(episode, event)}`;
  return entry(event, describe, event.seat, fleetRefs(episode, event.seat));
}

export function logOf(replay: GridlockReplay, { events, jamsToldUntil }: PlayedEvents): LogEntry[] {
  const { episode, findings, outcome } = replay;
  const start = () =>
    prose`The episode starts, with ${counted(episode.config.fleetSize, "van")} in each fleet.`;
  const lastJam = () => prose`The log stops listing jams here, after ${MOST_JAMS_TOLD}.`;
  return compact([
    entry({ type: "match_start", t: 0 }, start),
    ...episode.clockEvents
      .filter(({ t }) => t <= findings.through)
      .map((event) => clockEntry(episode, event)),
    ...events.map((played) => playedEntry(episode, played)),
    jamsToldUntil !== null && entry({ type: "jam", t: jamsToldUntil }, lastJam),
    !replay.stopsEarly && entry({ type: "end", t: findings.through }, () => [outcome.ending]),
  ]).sort((a, b) => a.tick - b.tick);
}
