import { noop, uniqBy } from "es-toolkit";
import type { Episode } from "./episode.ts";
import type { Work } from "./work.ts";

/** Has another thread do one of `Experiments.pieces` of the same episode. */
export type SpareThread = (piece: unknown) => Promise<unknown>;

/** The pieces come in dozens, so more threads than this would spend longer starting than they save. */
export const MOST_SPARE_THREADS = 5;

interface Lent {
  run: SpareThread;
  free: Promise<void>;
}

const lent = new WeakMap<Episode, Lent[]>();

/**
 * Lets experiments on an episode use other threads. One that is listed twice has its next piece at hand.
 * Their answers are heard only if whoever drives the experiment lets the event loop turn.
 */
export function lendThreads(episode: Episode, threads: SpareThread[]): void {
  lent.set(
    episode,
    threads.map((run) => ({ run, free: Promise.resolve() })),
  );
}

/** The result of each of many short pieces. */
export function shareOut<Piece, Result extends object>(
  episode: Episode,
  pieces: Piece[],
  work: (piece: Piece) => Work<Result>,
  onDone?: (piece: Piece) => void,
): Work<Result[]> {
  return share(lent.get(episode) ?? [], pieces, work, onDone);
}

/** The same for a few long pieces, which a thread takes one at a time. This one may do something else first. */
export function getAhead<Piece, Result extends object>(
  episode: Episode,
  pieces: Piece[],
  work: (piece: Piece) => Work<Result>,
): Work<Result[]> {
  return share(
    uniqBy(lent.get(episode) ?? [], ({ run }) => run),
    pieces,
    work,
  );
}

/**
 * Spare threads start at once, from the last piece, and this one works from the first. It never waits for them, but
 * does whatever they have not, so no result depends on their number, their speed or their failing.
 */
function share<Piece, Result extends object>(
  threads: Lent[],
  pieces: Piece[],
  work: (piece: Piece) => Work<Result>,
  onDone?: (piece: Piece) => void,
): Work<Result[]> {
  const results = new Array<Result>(pieces.length);
  let [here, there] = [0, pieces.length];
  for (const thread of threads) {
    thread.free = thread.free.then(async () => {
      while (there > here) {
        const index = --there;
        results[index] = (await thread.run(pieces[index])) as Result;
      }
    });
    thread.free.catch(noop);
  }
  return (function* () {
    for (const [index, piece] of pieces.entries()) {
      here = index + 1;
      // A piece is dropped half done if a spare thread's answer comes first.
      for (const own = work(piece); !results[index];) {
        const step = own.next();
        if (step.done) results[index] = step.value;
        else yield step.value;
      }
      onDone?.(piece);
    }
    return results;
  })();
}
