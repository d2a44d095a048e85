import { getAhead } from "../../../../core/spare-threads.ts";
import { mapResult, type Work } from "../../../../core/work.ts";
import { sizeOf, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { Annealer } from "./annealer.ts";
import { pruned } from "./pruning.ts";

/** One search for more trains on time. It is plain data with a seed of its own, so any thread finds the same. */
export interface AnnealSpec {
  movable: TrainSet;
  /** Each is searched from in turn, starting from the best play so far, with so many simulated ticks. */
  stages: { firstTurn: number; ticks: number }[];
  start: Witness;
  seed: number;
}

/** Each play that beat the one before it, with no needless order. */
export function* playsFound(sandbox: Sandbox, spec: AnnealSpec): Work<Witness[]> {
  const { movable, stages, start, seed } = spec;
  const annealer = new Annealer(sandbox, seed);
  const plays: Witness[] = [];
  for (const stage of stages) {
    const found = yield* annealer.search({ movable, start: plays.at(-1) ?? start, ...stage });
    if (found === plays.at(-1) || found.changes.length === 0) continue;
    plays.push(yield* pruned(sandbox, found, (onTime) => sizeOf(onTime) >= sizeOf(found.onTime)));
  }
  return plays;
}

/** Spare threads start on them at once. The work that is given does the rest, and ends with all the plays found. */
export function beginAnnealing(
  replay: FlatlandReplay,
  sandbox: Sandbox,
  specs: AnnealSpec[],
): Work<Witness[]> {
  const work = getAhead(replay.episode, specs, (spec) => playsFound(sandbox, spec));
  return mapResult(work, (plays) => plays.flat());
}
