import type { Work } from "../../../../core/work.ts";
import { NONE } from "../../rules/grid.ts";
import { commandedOrder, Verb } from "../../rules/orders.ts";
import { Trains } from "../../rules/state.ts";
import type { TrainSet } from "../../rules/trains.ts";
import type { OrderEdit } from "../changes.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { EditedRun } from "./edited-run.ts";

/** Puts back every recorded order that it can while the trains on time are `enough`. More trains must never be worse. */
export function* pruned(
  sandbox: Sandbox,
  witness: Witness,
  enough: (onTime: TrainSet) => boolean,
): Work<Witness> {
  if (witness.changes.length === 0) return witness;
  const { ceiling, simulation } = sandbox;
  const trainCount = simulation.trains.length;
  const worth = () => Number(enough(ceiling.trains(ceiling.trapped(Trains.refused))));
  const run = new EditedRun(sandbox, witness.changes[0].turn, witness.changes, worth);

  const dropped = (changes: OrderEdit[]): boolean => {
    const table = run.draft();
    for (const { turn, train } of changes) table[turn * trainCount + train] = NONE;
    return run.attempt(1);
  };
  for (let shrunk = true; shrunk;) {
    shrunk = false;
    for (let train = 0; train < trainCount; train++) {
      const own = run.witness().changes.filter((change) => change.train === train);
      if (own.length > 1 && dropped(own)) shrunk = true;
      yield;
    }
    for (const change of run.witness().changes.reverse()) {
      if (dropped([change])) shrunk = true;
      yield;
    }
  }
  // A siding order that need not park its train is a diversion, and is told as one.
  const parkings = run.witness().changes.filter(({ order }) => order.verb === Verb.siding);
  for (const { turn, train, order } of parkings) {
    const diversion = simulation.book.command(train, { ...order, verb: Verb.route });
    run.draft()[turn * trainCount + train] = commandedOrder(diversion);
    run.attempt(1);
  }
  return run.witness();
}
