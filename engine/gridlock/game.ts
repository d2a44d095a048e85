import type { Game } from "../replay/game.ts";
import { GridlockAnalyser } from "./analysis/analyser.ts";
import { INCIDENT_KINDS } from "./analysis/incidents.ts";
import { CAUSES } from "./analysis/ledger.ts";
import { KeyframeChecker } from "./checker.ts";
import { NONE } from "./city.ts";
import { TICKS_PER_SECOND } from "./config.ts";
import { explainerOf } from "./explain/explainer.ts";
import { figuresOf, recordedFrame, scoreboardOf } from "./format/keyframes.ts";
import { readReplay } from "./format/read.ts";
import { vanRef } from "./refs.ts";
import { outcome } from "./results.ts";
import { blockerOf, reasonName } from "./rules/vans.ts";
import { GridlockSimulation } from "./simulation.ts";
import type { GridlockTypes } from "./types.ts";

export const gridlock: Game<GridlockTypes> = {
  id: "gridlock",
  title: "Gridlock",
  unitNoun: "van",
  firstTurn: 0,
  ticksPerSecond: TICKS_PER_SECOND,
  causes: CAUSES,
  incidentKinds: INCIDENT_KINDS,

  read: readReplay,
  simulate: (episode) => new GridlockSimulation(episode),
  checker: (episode, simulation) => new KeyframeChecker(episode, simulation),
  analyser: (_, simulation) => new GridlockAnalyser(simulation),
  explainer: explainerOf,

  outcome,
  scoreboard: ({ state }) => scoreboardOf(figuresOf(state)),
  reasons: ({ state }) =>
    Array.from({ length: state.vanCount }, (_, van) => ({
      id: vanRef(van),
      reason: reasonName(state, van),
      blockedBy: blockerOf(state, van) === NONE ? null : vanRef(blockerOf(state, van)),
    })),
  recordedFrame,
};
