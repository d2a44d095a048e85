import type { Episode, Outcome } from "./episode.ts";
import type { Analyser, Findings } from "./findings.ts";
import type { Game, GameTypes, Snapshot } from "./game.ts";
import { Verifier, type Checker, type Verification } from "./verification.ts";

/** Seeking replays at most this many ticks, unless snapshots have to be thinned. */
const MOST_TICKS_BETWEEN_SNAPSHOTS = 240;
const SNAPSHOT_BUDGET_BYTES = 96 * 2 ** 20;
const SKIMMING_BUDGET_BYTES = 64 * 2 ** 10;

/** What a scan has added since it last reported. Like its result, it is plain data, and crosses from a worker. */
export interface ScanProgress {
  snapshots: { tick: number; snapshot: Snapshot }[];
  /** The last tick whose check has passed so far, or −1. */
  checkedThrough: number;
}

export interface ScanResult<T extends GameTypes = GameTypes> {
  /** Where our simulation ended. */
  lastTick: number;
  outcome: Outcome;
  verification: Verification;
  finalHash: string;
  /** A scan that only checks has none. */
  findings?: Findings<T["details"]>;
}

/** An episode and the whole of its scan. */
export interface Scanned<T extends GameTypes = GameTypes> {
  episode: T["episode"];
  progress: ScanProgress;
  result: ScanResult<T>;
}

/** Takes a simulation through its episode once: checking, analysing and taking snapshots. */
export class Scanner<T extends GameTypes> {
  done = false;
  readonly interval: number;
  private snapshots: ScanProgress["snapshots"] = [];
  private readonly game: Game<T>;
  private readonly episode: T["episode"];
  private readonly simulation: T["simulation"];
  private readonly verifier: Verifier;
  private readonly analyser: Analyser<T["details"]> | undefined;

  constructor(
    game: Game<T>,
    episode: T["episode"],
    simulation: T["simulation"],
    checker: Checker,
    { snapshotBudgetBytes = SNAPSHOT_BUDGET_BYTES, analyses = true } = {},
  ) {
    this.game = game;
    this.episode = episode;
    this.simulation = simulation;
    this.verifier = new Verifier(checker, simulation, episode);
    this.analyser = analyses ? game.analyser(episode, simulation) : undefined;
    this.interval = snapshotInterval(episode, snapshotBudgetBytes / simulation.save().byteLength);
  }

  /** Stops short of the decisions due at `endTick`. */
  playUntil(endTick: number): void {
    const { simulation, verifier, analyser, interval } = this;
    for (let { tick } = simulation; tick < endTick && !this.done; tick++) {
      if (tick % interval === 0) this.snapshots.push({ tick, snapshot: simulation.save() });
      simulation.settle();
      verifier.check();
      analyser?.observe();
      if (simulation.ended) this.done = true;
      else simulation.step();
    }
  }

  progress(): ScanProgress {
    return { snapshots: this.snapshots.splice(0), checkedThrough: this.verifier.checkedThrough };
  }

  finish(): ScanResult<T> {
    this.playUntil(Infinity);
    const { game, episode, simulation } = this;
    const verification = this.verifier.finish();
    const findings =
      this.analyser && verification.mismatch
        ? analyseThrough(game, episode, verification.checkedThrough)
        : this.analyser?.finish();
    return {
      lastTick: simulation.tick,
      finalHash: simulation.hash,
      outcome: game.outcome(simulation),
      verification,
      findings,
    };
  }
}

/** Scans an episode that has been read. Page, worker, command and tests all drive this. */
export function* scan<T extends GameTypes>(
  game: Game<T>,
  episode: T["episode"],
): Generator<ScanProgress, ScanResult<T>> {
  const simulation = game.simulate(episode);
  const scanner = new Scanner(game, episode, simulation, game.checker(episode, simulation));
  // The first picture waits for the first slice, so that one is as short as can hold a check.
  for (let end = 2; !scanner.done; end += scanner.interval) {
    scanner.playUntil(end);
    yield scanner.progress();
  }
  return scanner.finish();
}

/** By game. If a collection between two files finds no simulation alive, V8 throws the step's compiled code away. */
const lastSkimmed = new Map<string, unknown>();

/** A scan for one of many episodes, which is summed up and dropped. It takes few snapshots, so seeking is slow. */
export function skim<T extends GameTypes>(
  game: Game<T>,
  episode: T["episode"],
  analyses: boolean,
): Scanned<T> {
  const simulation = game.simulate(episode);
  const checker = game.checker(episode, simulation);
  const scanner = new Scanner(game, episode, simulation, checker, {
    snapshotBudgetBytes: SKIMMING_BUDGET_BYTES,
    analyses,
  });
  lastSkimmed.set(game.id, scanner);
  const result = scanner.finish();
  return { episode, progress: scanner.progress(), result };
}

/** Analyses an episode's start alone. A failed check needs that, since it casts doubt back to the last good one. */
export function analyseThrough<T extends GameTypes>(game: Game<T>, episode: T["episode"], lastTick: number) {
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
function snapshotInterval({ turnTicks, plannedTicks }: Episode, mostSnapshots: number): number {
  let interval = Math.min(turnTicks, MOST_TICKS_BETWEEN_SNAPSHOTS);
  while (turnTicks % interval !== 0) interval--;
  return (interval * Math.max(1, Math.ceil(plannedTicks / interval / mostSnapshots))) | 0;
}
