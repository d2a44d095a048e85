import { DeadlockWatch } from "../../analysis/deadlocks.ts";
import { Ledger } from "../../analysis/ledger.ts";
import { cellOf } from "../../rules/grid.ts";
import { membersOf, trainId } from "../../rules/trains.ts";
import type { Sandbox } from "../sandbox.ts";

/** The moment at which a train left the ceiling, so that no orders could put it on time any more. */
export interface Loss {
  train: number;
  /** 0 if it never could be on time. */
  tick: number;
  cell: number;
  /** The step's own notes at that tick. */
  reason: number;
  blocker: number;
  /** The deadlocks that it had stood in or behind by then, counting the episode's from 0. */
  deadlocks: number[];
}

/** One for each train that was not on time, in order of tick. */
export function lossesOf(sandbox: Sandbox): Loss[] {
  const simulation = sandbox.at(1);
  const { state } = simulation;
  const watch = new DeadlockWatch(simulation);
  // The ledger is what finds a deadlock's victims.
  const ledger = new Ledger(simulation, watch);
  const losses: Loss[] = [];
  let hopeful = simulation.everyTrain & ~sandbox.unchanged.onTime;
  for (;;) {
    const lost = hopeful & ~sandbox.ceiling.trains();
    for (const train of membersOf(lost)) {
      const deadlocks = watch
        .finish()
        .flatMap(({ units, victims }, index) =>
          [...units, ...victims].includes(trainId(train)) ? index : [],
        );
      const cell = cellOf(simulation.positionOf(train));
      const [reason, blocker] = [state.reason[train], state.blocker[train]];
      losses.push({ train, tick: simulation.tick, cell, reason, blocker, deadlocks });
    }
    hopeful &= ~lost;
    if (hopeful === 0 || simulation.ended) return losses;
    simulation.advance();
    watch.observe();
    ledger.observe();
  }
}
