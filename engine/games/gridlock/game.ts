import type { Game } from "../../core/game.ts";
import { GridlockAnalyser } from "./analysis/analyser.ts";
import { INCIDENT_KINDS } from "./analysis/incidents.ts";
import { CAUSES } from "./analysis/ledger.ts";
import { GridlockChecker } from "./checker.ts";
import { explainerOf } from "./explain/explainer.ts";
import { figuresOf, scoreboardOf } from "./format/keyframes.ts";
import { episodeFromFile } from "./format/read.ts";
import { recordedFrame } from "./recorded-frame.ts";
import { vanRef } from "./refs.ts";
import { outcome, turnCountsOf } from "./results.ts";
import { NONE } from "./rules/city.ts";
import { FIRST_TURN, TICKS_PER_SECOND } from "./rules/config.ts";
import { GridlockSimulation } from "./rules/simulation.ts";
import { blockerOf, reasonName } from "./rules/vans.ts";
import type { GridlockTypes } from "./types.ts";

export const gridlock: Game<GridlockTypes> = {
  id: "gridlock",
  title: "Gridlock",
  unitNoun: "van",
  scoreNoun: "parcel",
  cooperative: false,
  firstTurn: FIRST_TURN,
  ticksPerSecond: TICKS_PER_SECOND,
  causes: CAUSES,
  incidentKinds: INCIDENT_KINDS,

  read: episodeFromFile,
  simulate: (episode) => new GridlockSimulation(episode),
  checker: (episode, simulation) => new GridlockChecker(episode, simulation),
  analyser: (_, simulation) => new GridlockAnalyser(simulation),
  resultFacts: ({ episode, result }) => ({
    fallbackTurns: turnCountsOf(episode, "fallback"),
    turns: episode.plans.length,
    complete: episode.ending.reason === "complete",
    results: result?.scores ?? null,
    possible: Math.ceil(episode.plannedTicks / episode.config.orderPeriodTicks),
    terms: { unit: "parcels", win: "won" },
  }),
  explainer: explainerOf,

  outcome,
  scoreboard(simulation) {
    const figures = figuresOf(simulation.state);
    return scoreboardOf(simulation.ended ? { ...figures, del: outcome(simulation).scores } : figures);
  },
  reasons: ({ state }) =>
    Array.from({ length: state.vanCount }, (_, van) => ({
      id: vanRef(van),
      reason: reasonName(state, van),
      blockedBy: blockerOf(state, van) === NONE ? null : vanRef(blockerOf(state, van)),
    })),
  recordedFrame,
};
