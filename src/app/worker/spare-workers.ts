// In the worker that runs experiments: other workers, which take pieces of them.
import { wrap, type Remote } from "comlink";
import { once, range } from "es-toolkit";
import type { SpareThread } from "../../../engine/core/spare-threads.ts";
import type { KeyedEpisode } from "./jobs.ts";
import type { Runner } from "./runner.ts";

/** About a slice's worth, since answers are heard only between slices. */
const PIECES_IN_HAND = 4;

let spares: (() => Promise<Remote<Runner>>)[] = [];

/** The page starts each worker, when there is first a piece for it. */
export function allowSpares(count: number, start: () => Promise<MessagePort>): void {
  spares = range(count).map(() => once(async () => wrap<Runner>(await start())));
}

export const sparesOn = (keyed: KeyedEpisode): SpareThread[] =>
  spares.flatMap((spare) => {
    const adopted = once(async () => (await spare()).adopt(keyed));
    const run = (piece: unknown) => adopted().then(async () => (await spare()).piece(keyed.key, piece));
    return new Array<SpareThread>(PIECES_IN_HAND).fill(run);
  });
