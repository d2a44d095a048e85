import { sentences } from "../../text/phrases.ts";
import { counted, prose, type Prose } from "../../text/prose.ts";
import { figuresCaveat, searchCaveat } from "../../whatif/caveats.ts";
import type { Fix, SearchOptions, SearchProgress } from "../../whatif/hindsight.ts";
import { dispatcherLink } from "../explain/words.ts";
import type { FlatlandHistory } from "../types.ts";
import { editOf, type OrderChange } from "./changes.ts";
import { gainWords, scoresAt, sharedScore } from "./endings.ts";
import { lastForkableTurn, rewrite } from "./fork.ts";
import { Trials, type Ending } from "./trials.ts";

const MOST_FIXES = 8;

interface Candidate {
  changes: OrderChange[];
  ending: Ending;
}

/** The best fixes so far. Many orders have the same effect, so each ending is kept once, as first found. */
class Leaderboard {
  candidates: Candidate[] = [];
  fixes: Fix[] = [];
  private readonly describe: (candidate: Candidate) => Fix;

  constructor(describe: (candidate: Candidate) => Fix) {
    this.describe = describe;
  }

  offer(candidate: Candidate): void {
    const { onTime, arrived } = candidate.ending;
    if (this.candidates.some(({ ending }) => ending.onTime === onTime && ending.arrived === arrived)) return;
    const ranked = [...this.candidates, candidate].sort(
      (a, b) => sharedScore(b.ending) - sharedScore(a.ending),
    );
    if (ranked.indexOf(candidate) >= MOST_FIXES) return;
    this.candidates = ranked.slice(0, MOST_FIXES);
    this.fixes = this.candidates.map(this.describe);
  }
}

/** Tries every single changed order. For more changes, it keeps the best and tries every one again. */
export function* search(
  history: FlatlandHistory,
  options: SearchOptions,
): Generator<SearchProgress, SearchProgress> {
  const { episode } = history;
  const { config } = episode;
  const trustedTurns = history.status === "diverged" ? lastForkableTurn(history) : Infinity;
  let trials = new Trials(episode);
  const recorded = trials.unchanged;
  const board = new Leaderboard(({ changes, ending }) => ({
    edits: changes.map(editOf).sort((a, b) => a.turn - b.turn),
    scores: scoresAt(ending, config),
    text: sentences(gainWords(recorded, ending, config), figuresCaveat(history)),
    effect: null,
  }));
  let kept: OrderChange[] = [];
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
        for (const { change, ending } of trials.tryOrders(turn, train)) {
          tried++;
          if (ending && sharedScore(ending) > toBeat) board.offer({ changes: [...rest, change], ending });
        }
        yield { done: (round + (turn - 1) / turns) / options.changes, fixes: board.fixes, note };
      }
    }
    const best = board.candidates.at(0);
    if (!best || best.changes === kept || round + 1 >= options.changes) break;
    kept = best.changes;
    trials = new Trials(rewrite(episode, kept, 1));
  }
  return { done: 1, fixes: board.fixes, note: closingNote(history, options, tried, board.fixes.length > 0) };
}

function closingNote(
  history: FlatlandHistory,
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
    searchCaveat(history),
  );
}
