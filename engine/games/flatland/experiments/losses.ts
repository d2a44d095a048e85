import { cellOf } from "../rules/grid.ts";
import { membersOf } from "../rules/trains.ts";
import type { Variations } from "./variations.ts";

/** The moment at which a train left the ceiling, so that no orders could put it on time any more. */
export interface Loss {
  train: number;
  /** 0 if it never could be on time. */
  tick: number;
  cell: number;
  /** The step's own notes at that tick. */
  reason: number;
  blocker: number;
}

/** One for each train that was not on time, in order of tick. */
export function lossesOf(variations: Variations): Loss[] {
  const simulation = variations.at(1);
  const { state } = simulation;
  const losses: Loss[] = [];
  for (
    let hopeful = simulation.everyTrain & ~variations.unchanged.onTime;
    hopeful !== 0;
    simulation.advance()
  ) {
    const lost = hopeful & ~variations.ceiling.trains();
    for (const train of membersOf(lost)) {
      const cell = cellOf(simulation.positionOf(train));
      losses.push({
        train,
        tick: simulation.tick,
        cell,
        reason: state.reason[train],
        blocker: state.blocker[train],
      });
    }
    hopeful &= ~lost;
    if (simulation.ended) break;
  }
  return losses;
}
