import type { Explainer } from "../../analysis/explainer.ts";
import type { GridlockSimulation } from "../simulation.ts";

export const explainerOf = (): Explainer<GridlockSimulation> => ({
  postMortem: () => ({ headline: [], verdict: "neutral", outcome: [], causes: [], plumbing: [] }),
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
  timeSpace: () => ({ length: 1, stops: [], traces: [], bands: [] }),
  brief: () => ({
    lockups: 0,
    fallbackTurns: [],
    turns: 0,
    worstMoment: { tick: 0, ref: null },
    hotSpots: [],
  }),
});
