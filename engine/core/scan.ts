import type { Findings } from "./findings.ts";
import type { Episode, Outcome } from "./episode.ts";
import { InputError } from "./errors.ts";
import type { Game, GameTypes, Snapshot } from "./game.ts";
import { Verifier, type Verification } from "./verification.ts";

/** Seeking replays at most this many ticks, unless snapshots have to be thinned. */
const MOST_TICKS_BETWEEN_SNAPSHOTS = 240;
const SNAPSHOT_BUDGET_BYTES = 96 * 2 ** 20;

export interface ScanProgress {
  tick: number;
  snapshot: Snapshot;
  /** The last tick whose check has passed so far, or −1. */
  checkedThrough: number;
}

export interface ScanResult<T extends GameTypes = GameTypes> {
  /** Where our simulation ended. */
  lastTick: number;
  outcome: Outcome;
  verification: Verification;
  findings: Findings<T["details"]>;
}

/** Runs an episode once, checking and analysing it. Worker, command and tests all drive this. */
export function* scan<T extends GameTypes>(
  game: Game<T>,
  episode: T["episode"],
): Generator<ScanProgress, ScanResult<T>> {
  const simulation = game.simulate(episode);
  const verifier = new Verifier(game.checker(episode, simulation), simulation, episode);
  const analyser = game.analyser(episode, simulation);
  const interval = snapshotInterval(episode, simulation.save().byteLength);

  const playUntil = (tick: number): boolean => {
    while (simulation.tick < tick) {
      simulation.settle();
      verifier.check();
      analyser.observe();
      if (simulation.ended) return false;
      simulation.step();
    }
    return true;
  };
  for (let playing = true; playing;) {
    const { tick } = simulation;
    const snapshot = simulation.save();
    playing = playUntil(tick + interval);
    yield { tick, snapshot, checkedThrough: verifier.checkedThrough };
  }

  const verification = verifier.finish();
  if (!verification) {
    throw new InputError(
      "bad-link",
      "This link does not replay to the hash it was sealed with, so it is not the episode that was shared. Ask for the link again, or for the replay file.",
    );
  }
  const findings = verification.mismatch
    ? analyseThrough(game, episode, verification.checkedThrough)
    : analyser.finish();
  return { lastTick: simulation.tick, outcome: game.outcome(simulation), verification, findings };
}

/** A failed check casts doubt back to the last good one, so analysis starts over and stops there. */
function analyseThrough<T extends GameTypes>(game: Game<T>, episode: T["episode"], lastTick: number) {
  const simulation = game.simulate(episode);
  const analyser = game.analyser(episode, simulation);
  for (;;) {
    simulation.settle();
    analyser.observe();
    if (simulation.tick >= lastTick || simulation.ended) return analyser.finish();
    simulation.step();
  }
}

/** One snapshot a turn; more in a long turn, and fewer where they would not fit the budget. */
function snapshotInterval({ turnTicks, plannedTicks }: Episode, snapshotBytes: number): number {
  let interval = Math.min(turnTicks, MOST_TICKS_BETWEEN_SNAPSHOTS);
  while (turnTicks % interval !== 0) interval--;
  const bytes = (plannedTicks / interval) * snapshotBytes;
  return interval * Math.max(1, Math.ceil(bytes / SNAPSHOT_BUDGET_BYTES));
}
