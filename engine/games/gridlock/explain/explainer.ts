import { once } from "es-toolkit";
import { recordSeries } from "../../../analysis/series.ts";
import type { Explainer } from "../../../core/explainer.ts";
import type { GridlockIncident } from "../analysis/incidents.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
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
import { GAUGES } from "./series.ts";
import { streetFor, streets, timeSpace } from "./time-space.ts";
import { describeTurn } from "./turn.ts";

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
    series: once(() => recordSeries(replay, GAUGES)),
    corridors: streets,
    corridorFor: ({ state }, ref) => streetFor(replay, state, ref),
    timeSpace: (street) => timeSpace(replay, street),
    rowFacts: () => rowFacts(replay),
    divergence: once(() => divergence(replay)),
  };
}
