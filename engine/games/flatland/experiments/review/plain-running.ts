import { maxBy, range } from "es-toolkit";
import { RUN } from "../../rules/orders.ts";
import { membersOf, sizeOf, type TrainSet } from "../../rules/trains.ts";
import { arrivalsWith } from "../arrivals.ts";
import { pruned } from "../annealing/pruning.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** With very short turns, only so many are tried as the first. */
const MOST_STARTS = 12;

/**
 * What some trains gain by simply running from the best turn on. Many holds that cost a train each are one
 * habit, which no single order shows. Null if that gains nothing.
 */
export function* plainRunning(sandbox: Sandbox, trains: TrainSet): Generator<null, Witness | null> {
  const lastTurn = Math.min(sandbox.turnCount, sandbox.lastTellingTurn);
  const releases = range(1, lastTurn + 1).flatMap((turn) =>
    membersOf(trains)
      .filter((train) => sandbox.givenAt(turn, train).verb !== RUN.verb)
      .map((train) => ({ turn, lasting: false, train, order: RUN })),
  );
  const starts = [...new Set(releases.map(({ turn }) => turn))];
  const stride = Math.ceil(starts.length / MOST_STARTS);
  const witnesses = [];
  for (const start of starts.filter((_, index) => index % stride === 0).reverse()) {
    const changes = releases.filter(({ turn }) => turn >= start);
    witnesses.push({ changes, onTime: arrivalsWith(sandbox.script, changes).onTime });
    yield null;
  }
  const best = maxBy(witnesses, ({ onTime }) => sizeOf(onTime));
  if (!best || sandbox.gainOf(best) <= 0) return null;
  return yield* pruned(sandbox, best, (onTime) => sizeOf(onTime) >= sizeOf(best.onTime));
}
