import type { Explainer } from "../../analysis/explainer.ts";
import type { History } from "../../replay/game.ts";
import type { FlatlandTypes } from "../types.ts";

export function flatlandExplainer({
  outcome,
}: History<FlatlandTypes>): Explainer<FlatlandTypes["simulation"]> {
  return {
    postMortem: () => ({
      headline: [outcome.ending],
      verdict: "neutral",
      outcome: [],
      causes: [],
      plumbing: [],
    }),
    describeIncident: ({ kind }) => ({ title: [kind], details: [] }),
    directory: () => [],
    inspect: () => null,
    turn: () => [],
    log: () => [],
    logKinds: {},
    markers: () => [],
    breakpoints: [],
    corridors: () => [],
    corridorFor: () => "",
    timeSpace: () => ({ length: 0, stops: [], traces: [], bands: [] }),
    brief: () => ({
      lockups: 0,
      fallbackTurns: [0, 0, 0, 0],
      turns: 0,
      worstMoment: { tick: 0, ref: null },
      hotSpots: [],
    }),
  };
}
