import type { Game } from "../replay/game.ts";
import { FlatlandAnalyser } from "./analysis/analyser.ts";
import { INCIDENT_KINDS } from "./analysis/incidents.ts";
import { CAUSES } from "./analysis/ledger.ts";
import { FlatlandChecker } from "./checker.ts";
import { flatlandExplainer } from "./explain/explainer.ts";
import { readEpisode } from "./format/read.ts";
import { recordedFrame } from "./recorded-frame.ts";
import { outcomeOf, scoreboardOf, standingOf, worldResults } from "./results.ts";
import type { FlatlandTypes } from "./types.ts";
import { NONE } from "./world/grid.ts";
import { FlatlandSimulation } from "./world/simulation.ts";
import { REASON_NAMES } from "./world/state.ts";
import { trainId } from "./world/trains.ts";

export const flatland: Game<FlatlandTypes> = {
  id: "flatland",
  title: "Flatland",
  unitNoun: "train",
  firstTurn: 1,
  ticksPerSecond: 8,
  causes: CAUSES,
  incidentKinds: INCIDENT_KINDS,

  read: readEpisode,
  simulate: (episode) => new FlatlandSimulation(episode),
  checker: (episode, simulation) => new FlatlandChecker(episode, simulation),
  analyser: (episode, simulation) => new FlatlandAnalyser(episode, simulation),
  explainer: flatlandExplainer,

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
