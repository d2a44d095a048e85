import { sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import {
  figuresCaveat,
  searchCaveat,
  type Fix,
  type SearchOptions,
  type SearchProgress,
} from "../../../core/experiments.ts";
import { dispatcherLink } from "../explain/words.ts";
import type { FlatlandReplay } from "../types.ts";
import { editOf, type OrderEdit } from "./changes.ts";
import { gainWords, scoresAt, sharedScore } from "./arrivals.ts";
import type { Script } from "../rules/simulation.ts";
import { Trials, type Arrivals } from "./trials.ts";

const MOST_FIXES = 8;

interface Candidate {
  changes: OrderEdit[];
  arrivals: Arrivals;
}

/** The best fixes so far. Many orders have the same effect, so each result is kept once, as first found. */
class Leaderboard {
  candidates: Candidate[] = [];
  fixes: Fix[] = [];
  private readonly describe: (candidate: Candidate) => Fix;

  constructor(describe: (candidate: Candidate) => Fix) {
    this.describe = describe;
  }

  offer(candidate: Candidate): void {
    const { onTime, arrived } = candidate.arrivals;
    if (this.candidates.some(({ arrivals }) => arrivals.onTime === onTime && arrivals.arrived === arrived))
      return;
    const ranked = [...this.candidates, candidate].sort(
      (a, b) => sharedScore(b.arrivals) - sharedScore(a.arrivals),
    );
    if (ranked.indexOf(candidate) >= MOST_FIXES) return;
    this.candidates = ranked.slice(0, MOST_FIXES);
    this.fixes = this.candidates.map(this.describe);
  }
}

/** Tries every single changed order. For more changes, it keeps the best and tries every one again. */
export function* search(
  replay: FlatlandReplay,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const { episode } = replay;
  const { config } = episode;
  const trustedTurns = replay.diverged ? replay.lastForkableTurn : Infinity;
  let trials = new Trials(episode);
  const recorded = trials.unchanged;
  const board = new Leaderboard(({ changes, arrivals }) => ({
    edits: changes.map(editOf).sort((a, b) => a.turn - b.turn),
    scores: scoresAt(arrivals, config),
    text: sentences(gainWords(recorded, arrivals, config), figuresCaveat(replay)),
    effect: null,
  }));
  let kept: OrderEdit[] = [];
  let tried = 0;

  for (let round = 0; round < options.changes; round++) {
    const toBeat = sharedScore(trials.unchanged);
    const turns = Math.min(trials.turnCount, trustedTurns);
    for (let turn = 1; turn <= turns; turn++) {
      const note = [
        `Trying every order at turn ${turn} of ${turns}${round > 0 ? `, as change ${round + 1}` : ""}.`,
      ];
      for (const train of trials.trainsAt(turn)) {
        if (options.seat !== null && Math.floor(train / config.trainsPerSeat) !== options.seat) continue;
        const rest = kept.filter((change) => change.turn !== turn || change.train !== train);
        for (const { change, arrivals } of trials.tryOrders(turn, train)) {
          tried++;
          if (arrivals && sharedScore(arrivals) > toBeat)
            board.offer({ changes: [...rest, change], arrivals });
        }
        yield { done: (round + (turn - 1) / turns) / options.changes, fixes: board.fixes, note };
      }
    }
    const best = board.candidates.at(0);
    if (!best || best.changes === kept || round + 1 >= options.changes) break;
    kept = best.changes;
    trials = new Trials(withOrders(episode, kept));
  }
  return { done: 1, fixes: board.fixes, note: closingNote(replay, options, tried, board.fixes.length > 0) };
}

function withOrders(script: Script, changes: OrderEdit[]): Script {
  const kept = script.orders.map((record) => ({
    ...record,
    orders: record.orders.filter(
      (order) => !changes.some(({ turn, train }) => turn === record.turn && train === order.train),
    ),
  }));
  const added = changes.map(({ turn, train, order }) => ({ turn, seat: 0, orders: [{ train, ...order }] }));
  return { ...script, orders: [...kept, ...added] };
}

function closingNote(
  replay: FlatlandReplay,
  { seat, changes }: SearchOptions,
  tried: number,
  found: boolean,
): Prose {
  if (tried === 0) return ["There is no order to change."];
  const whose = seat === null ? "" : prose` to ${dispatcherLink(seat)}'s trains`;
  const verdict = !found
    ? "No single change raises the score."
    : changes > 1
      ? "Each further change builds on the best so far, so a better combination may exist."
      : "No single change does better than the first here.";
  return sentences(
    prose`Tried ${counted(tried, "changed order")}${whose}. ${verdict}`,
    found && ["This is hindsight: every other order stays as recorded, and no seat reacts."],
    searchCaveat(replay),
  );
}
