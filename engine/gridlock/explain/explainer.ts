import { once } from "es-toolkit";
import type { Explainer, Marker } from "../../analysis/explainer.ts";
import { plainText } from "../../text/prose.ts";
import { INCIDENT_KINDS, type GridlockIncident } from "../analysis/incidents.ts";
import { parseRef, type Thing } from "../refs.ts";
import { approachesOf, exitsOf, lanesOfDistrict } from "../rules/city.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockHistory } from "../types.ts";
import { breakpointsOf } from "./breakpoints.ts";
import { brief } from "./brief.ts";
import { lanesByLoss } from "./causes.ts";
import { chronicleOf } from "./chronicle.ts";
import { describeIncident } from "./incidents.ts";
import { directory, inspector } from "./inspect.ts";
import { LOG_KINDS, logOf } from "./log.ts";
import { postMortem } from "./post-mortem.ts";
import { streetId, streets, timeSpace } from "./time-space.ts";
import { describeTurn } from "./turn.ts";

/** Row 4, eastbound, into the middle of the city. */
const CENTRAL_LANE = 70;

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
  // These play the episode through again, so neither is made until a panel asks.
  const chronicle = once(() => chronicleOf(history));
  const log = once(() => logOf(history, chronicle()));

  return {
    postMortem: () => postMortem(history),
    describeIncident: (incident) => describeIncident(history, incident as GridlockIncident),
    directory: () => directory(history),
    inspect: inspector(history, chronicle, log),
    turn: (turn) => describeTurn(history, turn),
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
    brief: () => brief(history),
  };
}
