import { sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import {
  figuresCaveat,
  searchCaveat,
  type Fix,
  type SearchOptions,
  type SearchProgress,
} from "../../../core/experiments.ts";
import { dispatchersOwn } from "../words.ts";
import type { FlatlandReplay } from "../types.ts";
import type { OrderEdit } from "./changes.ts";
import { gainWords, scoresAt, sharedScore, withoutGain, type Arrivals } from "./arrivals.ts";
import { scriptOf, withChanges, witnessEdits } from "./scripts.ts";
import { SingleOrders } from "./single-orders.ts";
import { Sandbox } from "./sandbox.ts";

const MOST_FIXES = 8;

export interface FoundFix {
  changes: OrderEdit[];
  arrivals: Arrivals;
}

export const fixOf = (replay: FlatlandReplay, recorded: Arrivals, { changes, arrivals }: FoundFix): Fix => ({
  edits: witnessEdits(
    replay.episode,
    changes.toSorted((a, b) => a.turn - b.turn),
  ),
  scores: scoresAt(arrivals, replay.episode.config),
  text: sentences(gainWords(recorded, arrivals, replay.episode.config), figuresCaveat(replay)),
  effect: null,
});

/** The best fixes so far. Many orders have the same effect, so each result is kept once, as first found. */
class Leaderboard {
  ranking: FoundFix[] = [];
  fixes: Fix[] = [];
  private readonly describe: (found: FoundFix) => Fix;

  constructor(describe: (found: FoundFix) => Fix) {
    this.describe = describe;
  }

  /** The score that a fix must beat. One that only brings in late trains must be the best so far. */
  floor(unchanged: Arrivals): number {
    const scores = this.ranking.map(({ arrivals }) => sharedScore(arrivals));
    const asBest = Math.min(scores[0] ?? 0, withoutGain(unchanged));
    return Math.max(sharedScore(unchanged), asBest, scores[MOST_FIXES - 1] ?? 0);
  }

  offer(found: FoundFix): void {
    const { onTime, arrived } = found.arrivals;
    if (this.ranking.some(({ arrivals }) => arrivals.onTime === onTime && arrivals.arrived === arrived))
      return;
    const ranked = [...this.ranking, found].sort((a, b) => sharedScore(b.arrivals) - sharedScore(a.arrivals));
    if (ranked.indexOf(found) >= MOST_FIXES) return;
    this.ranking = ranked.slice(0, MOST_FIXES);
    this.fixes = this.ranking.map(this.describe);
  }
}

/** Tries every single changed order. For more changes, it keeps the best and tries every one again. */
export function* search(
  replay: FlatlandReplay,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const script = scriptOf(replay.episode);
  const trustedTurns = replay.diverged ? replay.lastForkableTurn : Infinity;
  let sandbox = new Sandbox(script);
  if (Math.min(sandbox.turnCount, trustedTurns) < (options.turn ?? 1))
    return { done: 1, fixes: [], note: ["There is no order to change."] };
  const recorded = sandbox.unchanged;
  const board = new Leaderboard((found) => fixOf(replay, recorded, found));
  let kept: OrderEdit[] = [];
  let tried = 0;

  for (let round = 0; round < options.changes; round++) {
    const singles = new SingleOrders(sandbox);
    const turns = Math.min(sandbox.turnCount, trustedTurns, options.turn ?? Infinity);
    for (let turn = options.turn ?? 1; turn <= turns; turn++) {
      const note = [
        `Trying every order at turn ${turn} of ${turns}${round > 0 ? `, as change ${round + 1}` : ""}.`,
      ];
      singles.raiseFloor(board.floor(sandbox.unchanged));
      for (const train of singles.trainsAt(turn, sandbox.trainsOf(options.seat))) {
        const rest = kept.filter((change) => change.turn !== turn || change.train !== train);
        for (const { change, arrivals } of singles.tryOrders(turn, train)) {
          board.offer({ changes: [...rest, change], arrivals });
        }
        yield { done: (round + (turn - 1) / turns) / options.changes, fixes: board.fixes, note };
      }
    }
    tried += singles.tried;
    const best = board.ranking.at(0);
    if (!best || best.changes === kept || round + 1 >= options.changes) break;
    kept = best.changes;
    sandbox = new Sandbox(withChanges(script, kept));
  }
  return { done: 1, fixes: board.fixes, note: closingNote(replay, options, tried, board.fixes.length > 0) };
}

function closingNote(
  replay: FlatlandReplay,
  { seat, turn, changes }: SearchOptions,
  tried: number,
  found: boolean,
): Prose {
  const whose = seat === null ? "" : prose` to ${dispatchersOwn(seat)} trains`;
  const single = turn === undefined ? "No single change" : `No single change at turn ${turn}`;
  const howGood =
    changes > 1
      ? "Each further change builds on the best so far, so a better combination may exist."
      : `${single} does better than the first here.`;
  const verdict = found ? howGood : `${single} raises the score.`;
  return sentences(
    prose`Tried ${counted(tried, "changed order")}${whose}, and ruled out the rest. ${verdict}`,
    found && ["This is hindsight: every other order stays as recorded, and no seat reacts."],
    searchCaveat(replay),
  );
}
