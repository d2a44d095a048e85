import { noop } from "es-toolkit";
import type { Replay } from "./replay.ts";
import type { Work } from "./work.ts";

/** Has another thread run `Experiments.piece` on the same episode. */
export type SpareThread = (piece: unknown) => Promise<unknown>;

/** The pieces come in dozens, so more threads than this would spend longer starting than they save. */
export const MOST_SPARE_THREADS = 5;

const lent = new WeakMap<Replay, { run: SpareThread; free: Promise<void> }[]>();

/**
 * Lets experiments on a replay use other threads. One that is listed twice has its next piece at hand.
 * Their answers are heard only if whoever drives the experiment lets the event loop turn.
 */
export function lendThreads(replay: Replay, threads: SpareThread[]): void {
  lent.set(
    replay,
    threads.map((run) => ({ run, free: Promise.resolve() })),
  );
}

/**
 * The result of each piece. This thread works from the first, and spare ones from the last. It never waits for
 * them, but does whatever they have not, so no result depends on their number, their speed or their failing.
 */
export function* shareOut<Piece, Result extends object>(
  replay: Replay,
  pieces: Piece[],
  work: (piece: Piece) => Work<Result>,
  onDone?: (piece: Piece) => void,
): Work<Result[]> {
  const results = new Array<Result>(pieces.length);
  let [here, there] = [0, pieces.length];
  for (const thread of lent.get(replay) ?? []) {
    thread.free = thread.free.then(async () => {
      while (there > here + 1) {
        const index = --there;
        results[index] = (await thread.run(pieces[index])) as Result;
      }
    });
    thread.free.catch(noop);
  }
  for (; here < pieces.length; here++) {
    results[here] ??= yield* work(pieces[here]);
    onDone?.(pieces[here]);
  }
  return results;
}
