import { expose, wrap } from "comlink";
import { range } from "es-toolkit";
import { readUrl } from "../../../engine/input/batch.ts";
import { shareExperiments } from "../../../engine/jobs/pool.ts";
import { runnerOn } from "../../../engine/jobs/runner.ts";
import { Thread } from "../../../engine/jobs/thread.ts";

/** About a slice's worth, since answers are heard only between slices. */
const PIECES_IN_HAND = 4;

let spares: Thread[] = [];

const worker = {
  ...runnerOn({ read: readUrl, onAdopted: (replay) => shareExperiments(replay, spares, PIECES_IN_HAND) }),

  /** The page starts each spare, since a worker of an exported page has no address to start another from. */
  allowSpares(count: number, start: () => Promise<MessagePort>): void {
    spares = range(count).map(() => new Thread(async () => ({ runner: wrap(await start()) })));
  },

  /** Takes a lock that is let go only when this thread ends, so that the page can tell if it does. */
  holdLock: (name: string) =>
    new Promise((held, failed) => {
      navigator.locks.request(name, () => new Promise(() => held(null))).catch(failed);
    }),
};

export type PageWorker = typeof worker;

expose(worker);
