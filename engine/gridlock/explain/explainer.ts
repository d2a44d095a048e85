import type { Dossier, Explainer, LogEntry, Marker } from "../../analysis/explainer.ts";
import { SEAT_COUNT } from "../../replay/episode.ts";
import { plainText, seatRef, type Ref } from "../../text/prose.ts";
import { INCIDENT_KINDS, type GridlockIncident } from "../analysis/incidents.ts";
import { approachesOf, DISTRICT_NAMES, exitsOf, LANES, lanesOfDistrict, NODE_COUNT } from "../city.ts";
import {
  depotRef,
  districtRef,
  laneName,
  laneRef,
  nodeName,
  nodeRef,
  parseRef,
  vanRef,
  type Thing,
} from "../refs.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockSimulation } from "../simulation.ts";
import { breakpointsOf } from "./breakpoints.ts";
import { lanesByLoss } from "./causes.ts";
import { chronicleOf, type Chronicle } from "./chronicle.ts";
import { fleetDossier } from "./fleet-dossier.ts";
import { describeIncident } from "./incidents.ts";
import { LOG_KINDS, logOf } from "./log.ts";
import { districtDossier, laneDossier, nodeDossier } from "./place-dossiers.ts";
import { briefOf, postMortem } from "./post-mortem.ts";
import { streetId, streets, timeSpace } from "./time-space.ts";
import { seatTurns } from "./turns.ts";
import { vanDossier, vanStory } from "./van-dossier.ts";
import type { GridlockHistory } from "./words.ts";

/** Row 4, eastbound, into the middle of the city. */
const CENTRAL_LANE = 70;

function directoryOf({ episode }: GridlockHistory): ReturnType<Explainer["directory"]> {
  const upTo = (count: number) => [...Array(count).keys()];
  return [
    ...episode.seats.map(({ alias }, seat) => ({ ref: seatRef(seat), label: alias, kind: "Fleet" })),
    ...episode.seats.map(({ alias }, seat) => ({
      ref: depotRef(episode.seatDepots[seat]),
      label: `${alias}'s depot`,
      kind: "Depot",
    })),
    ...DISTRICT_NAMES.map((label, district) => ({ ref: districtRef(district), label, kind: "District" })),
    ...upTo(SEAT_COUNT * episode.config.fleetSize).map((van) => ({
      ref: vanRef(van),
      label: vanRef(van),
      kind: "Van",
    })),
    ...upTo(NODE_COUNT).map((node) => ({ ref: nodeRef(node), label: nodeName(node), kind: "Intersection" })),
    ...LANES.map((lane) => ({ ref: laneRef(lane), label: laneName(lane), kind: "Lane" })),
  ];
}

function markersOf(history: GridlockHistory): Marker[] {
  const { episode, findings } = history;
  const incidents = findings.incidents as GridlockIncident[];
  const firstJam = incidents.find(({ kind }) => kind === "jam");
  const marked = incidents.filter(
    (incident) => incident === firstJam || INCIDENT_KINDS[incident.kind].severity === "severe",
  );
  const guards = episode.clockEvents.filter(
    ({ type, t }) => type === "budget_guard" && t <= findings.through,
  );
  return [
    ...marked.map((incident): Marker => {
      const label = plainText(describeIncident(history, incident).title);
      return { tick: incident.startTick, label, tone: incident === firstJam ? "neutral" : "bad" };
    }),
    ...guards.map(({ t }): Marker => ({ tick: t, label: "Budget guard", tone: "neutral" })),
  ].sort((a, b) => a.tick - b.tick);
}

/** The lane whose street best shows a thing now. */
function laneShowing(state: State, { kind, id }: Thing): number | undefined {
  const busiest = (lanes: number[]) =>
    lanes.reduce((a, b) => (state.occupancy[b] > state.occupancy[a] ? b : a));
  if (kind === "lane") return id;
  if (kind === "van") return routeOf(state, id).at(0);
  if (kind === "node") return busiest(approachesOf(id));
  if (kind === "district") return busiest(lanesOfDistrict(id));
  return busiest(exitsOf(state.homes[kind === "seat" ? id : state.setup.depots.indexOf(id)]));
}

export function explainerOf(history: GridlockHistory): Explainer<GridlockSimulation> {
  let builtChronicle: Chronicle | undefined;
  let builtLog: LogEntry[] | undefined;
  const chronicle = () => (builtChronicle ??= chronicleOf(history));
  const log = () => (builtLog ??= logOf(history, chronicle()));

  const stories = new Map<Ref, Dossier["history"]>();
  function storyOf(ref: Ref, { kind, id }: Thing): Dossier["history"] {
    const story =
      stories.get(ref) ?? (kind === "van" ? vanStory(chronicle().moments[id]) : storyFromLog(ref, kind));
    stories.set(ref, story);
    return story;
  }
  function storyFromLog(ref: Ref, kind: Thing["kind"]): Dossier["history"] {
    // A fleet's deliveries would bury its decisions.
    const isTold = (entry: LogEntry) =>
      entry.refs.includes(ref) && (kind !== "seat" || !["deliver", "meter"].includes(entry.kind));
    return log()
      .filter(isTold)
      .map((entry) => ({ tick: entry.tick, text: entry.describe() }));
  }

  function inspect({ state }: GridlockSimulation, ref: Ref): Dossier | null {
    const thing = parseRef(ref, state.vanCount);
    if (!thing) return null;
    const { kind, id } = thing;
    if (kind === "seat" || kind === "depot") {
      const seat = kind === "seat" ? id : state.setup.depots.indexOf(id);
      const sheet = fleetDossier(history, state, seat, kind === "seat" ? "Fleet" : "Depot");
      return { ...sheet, history: storyOf(seatRef(seat), { kind: "seat", id: seat }) };
    }
    const sheet =
      kind === "van"
        ? vanDossier(history, state, id, chronicle().moments[id])
        : { lane: laneDossier, node: nodeDossier, district: districtDossier }[kind](history, state, id);
    return { ...sheet, history: storyOf(ref, thing) };
  }

  return {
    postMortem: () => postMortem(history),
    describeIncident: (incident) => describeIncident(history, incident as GridlockIncident),
    directory: () => directoryOf(history),
    inspect,
    turn: (turn) => seatTurns(history, turn),
    log,
    logKinds: LOG_KINDS,
    markers: () => markersOf(history),
    breakpoints: breakpointsOf(history.episode),
    corridors: streets,
    corridorFor({ state }, ref) {
      const thing = ref === null ? null : parseRef(ref, state.vanCount);
      return streetId((thing && laneShowing(state, thing)) ?? lanesByLoss(history).at(0) ?? CENTRAL_LANE);
    },
    timeSpace: (street) => timeSpace(history, street),
    brief: () => briefOf(history),
  };
}
