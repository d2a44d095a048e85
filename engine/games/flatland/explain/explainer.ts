import { once } from "es-toolkit";
import { recordSeries } from "../../../analysis/series.ts";
import type { Explainer } from "../../../core/explainer.ts";
import type { FlatlandIncident } from "../analysis/incidents.ts";
import { trainId } from "../rules/trains.ts";
import type { FlatlandReplay, FlatlandTypes } from "../types.ts";
import { breakpoints } from "./breakpoints.ts";
import { rowFacts } from "./row-facts.ts";
import { dashboardOf } from "./dashboard.ts";
import { ExplainerContext } from "./context.ts";
import { decisionsByTurn } from "./decisions.ts";
import { divergence } from "./divergence.ts";
import { drawEdit, gridOf } from "./figures.ts";
import { describeIncident } from "./incidents.ts";
import { directory, inspector } from "./inspect.ts";
import { buildLog, LOG_KINDS } from "./log.ts";
import { postMortem } from "./post-mortem.ts";
import { GAUGES } from "./series.ts";
import { Corridors } from "./time-space.ts";
import { describeTurn } from "./turn.ts";

export function explainerOf(replay: FlatlandReplay): Explainer<FlatlandTypes["simulation"]> {
  const context = new ExplainerContext(replay);
  // Each of these two plays the episode through again, so neither is made until a panel asks.
  const log = once(() => buildLog(context));
  const diagrams = once(() => new Corridors(context));

  return {
    postMortem: () => postMortem(context),
    describeIncident: (incident) => describeIncident(context, incident as FlatlandIncident),
    directory: () => directory(context),
    inspect: inspector(context, log),
    turn: (turn) => describeTurn(context, turn),
    drawEdit: (edit) => drawEdit(context, edit),
    grid: gridOf(context),
    decisions: () => decisionsByTurn(context),
    log,
    logKinds: LOG_KINDS,
    dashboard: dashboardOf(context),
    breakpoints: breakpoints(context),
    series: once(() => recordSeries(replay, GAUGES)),
    corridors: () =>
      context.end.trains.map(({ origin, target }, train) => ({
        id: trainId(train),
        label: `${trainId(train)}'s route, ${origin} to ${target}`,
      })),
    corridorFor: (simulation, ref) => diagrams().best(simulation, ref),
    timeSpace: (corridor) => diagrams().timeSpace(corridor),
    rowFacts: () => rowFacts(context),
    divergence: once(() => divergence(context)),
  };
}
