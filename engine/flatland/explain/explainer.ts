import { once } from "es-toolkit";
import type { Explainer } from "../../analysis/explainer.ts";
import type { FlatlandIncident } from "../analysis/incidents.ts";
import { trainId } from "../rules/trains.ts";
import type { FlatlandHistory, FlatlandTypes } from "../types.ts";
import { breakpoints } from "./breakpoints.ts";
import { brief } from "./brief.ts";
import { Casebook } from "./casebook.ts";
import { describeIncident } from "./incidents.ts";
import { directory, inspector } from "./inspect.ts";
import { buildLog, LOG_KINDS } from "./log.ts";
import { markers, postMortem } from "./post-mortem.ts";
import { Corridors } from "./time-space.ts";
import { describeTurn } from "./turn.ts";

export function explainerOf(history: FlatlandHistory): Explainer<FlatlandTypes["simulation"]> {
  const casebook = new Casebook(history);
  // Each of these two plays the episode through again, so neither is made until a panel asks.
  const log = once(() => buildLog(casebook));
  const diagrams = once(() => new Corridors(casebook));

  return {
    postMortem: () => postMortem(casebook),
    describeIncident: (incident) => describeIncident(casebook, incident as FlatlandIncident),
    directory: () => directory(casebook),
    inspect: inspector(casebook, log),
    turn: (turn) => describeTurn(casebook, turn),
    log,
    logKinds: LOG_KINDS,
    markers: () => markers(casebook),
    breakpoints: breakpoints(casebook.end),
    corridors: () =>
      casebook.end.trains.map(({ origin, target }, train) => ({
        id: trainId(train),
        label: `${trainId(train)}'s route, ${origin} to ${target}`,
      })),
    corridorFor: (simulation, ref) => diagrams().best(simulation, ref),
    timeSpace: (corridor) => diagrams().timeSpace(corridor),
    brief: () => brief(casebook),
  };
}
