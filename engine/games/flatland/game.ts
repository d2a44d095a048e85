import type { Game } from "../../core/game.ts";
import { FlatlandAnalyser } from "./analysis/analyser.ts";
import { INCIDENT_KINDS } from "./analysis/incidents.ts";
import { CAUSES } from "./analysis/ledger.ts";
import { FlatlandChecker } from "./checker.ts";
import { explainerOf } from "./explain/explainer.ts";
import { episodeFromFile } from "./format/read.ts";
import { recordedFrame } from "./recorded-frame.ts";
import { resultFacts } from "./result-facts.ts";
import { outcomeOf, scoreboardOf, standingOf, worldResults } from "./results.ts";
import { FIRST_TURN } from "./rules/config.ts";
import { NONE } from "./rules/grid.ts";
import { FlatlandSimulation } from "./rules/simulation.ts";
import { REASON_NAMES } from "./rules/state.ts";
import { trainId } from "./rules/trains.ts";
import type { FlatlandTypes } from "./types.ts";

export const flatland: Game<FlatlandTypes> = {
  id: "flatland",
  title: "Flatland",
  unitNoun: "train",
  scoreNoun: "train",
  cooperative: true,
  firstTurn: FIRST_TURN,
  ticksPerSecond: 8,
  causes: CAUSES,
  incidentKinds: INCIDENT_KINDS,

  read: episodeFromFile,
  simulate: (episode) => new FlatlandSimulation(episode),
  checker: (episode, simulation) => new FlatlandChecker(episode, simulation),
  analyser: (episode, simulation) => new FlatlandAnalyser(episode, simulation),
  resultFacts,
  explainer: explainerOf,

  outcome: (simulation) => outcomeOf(worldResults(simulation)),
  scoreboard: (simulation) => scoreboardOf(standingOf(simulation), simulation.config),
  reasons: ({ trains, state: { reason, blocker } }) =>
    trains.map((_, train) => ({
      id: trainId(train),
      reason: REASON_NAMES[reason[train]],
      blockedBy: blocker[train] === NONE ? null : trainId(blocker[train]),
    })),
  recordedFrame,
};
