import { once } from "es-toolkit";
import type { Explainer } from "../../../core/explainer.ts";
import { lanesByLoss } from "../analysis/analyser.ts";
import { type GridlockIncident } from "../analysis/incidents.ts";
import { parseRef, type Thing } from "../refs.ts";
import { approachesOf, exitsOf, lanesOfDistrict } from "../rules/city.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { breakpointsOf } from "./breakpoints.ts";
import { dashboardOf } from "./dashboard.ts";
import { rowFacts } from "./row-facts.ts";
import { decisionsByTurn } from "./decisions.ts";
import { divergence } from "./divergence.ts";
import { playedEventsOf } from "./played-events.ts";
import { CITY_GRID, drawEdit } from "./figures.ts";
import { describeIncident } from "./incidents.ts";
import { directory, inspector } from "./inspect.ts";
import { LOG_KINDS, logOf } from "./log.ts";
import { postMortem } from "./post-mortem.ts";
import { seriesOf } from "./series.ts";
import { streetId, streets, timeSpace } from "./time-space.ts";
import { describeTurn } from "./turn.ts";

/** Row 4, eastbound, into the middle of the city. */
const CENTRAL_LANE = 70;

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

export function explainerOf(replay: GridlockReplay): Explainer<GridlockSimulation> {
  // These play the episode through again, so neither is made until a panel asks.
  const played = once(() => playedEventsOf(replay));
  const log = once(() => logOf(replay, played()));

  return {
    postMortem: () => postMortem(replay),
    describeIncident: (incident) => describeIncident(replay, incident as GridlockIncident),
    directory: () => directory(replay),
    inspect: inspector(replay, played, log),
    turn: (turn) => describeTurn(replay, turn),
    drawEdit: (edit) => drawEdit(replay.episode, edit),
    grid: CITY_GRID,
    decisions: () => decisionsByTurn(replay.episode),
    log,
    logKinds: LOG_KINDS,
    dashboard: dashboardOf(replay),
    breakpoints: breakpointsOf(replay.episode),
    series: once(() => seriesOf(replay)),
    corridors: streets,
    corridorFor({ state }, ref) {
      const thing = ref === null ? null : parseRef(ref, state.vanCount);
      return streetId(
        (thing && laneShowing(state, thing)) ?? lanesByLoss(replay.findings.details).at(0) ?? CENTRAL_LANE,
      );
    },
    timeSpace: (street) => timeSpace(replay, street),
    rowFacts: () => rowFacts(replay),
    divergence: once(() => divergence(replay)),
  };
}
