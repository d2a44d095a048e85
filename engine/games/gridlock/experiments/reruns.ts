import { uniqBy } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import { forkPolicies, resolveEdits, type Fork } from "../../../core/fork.ts";
import type { Snapshot } from "../../../core/game.ts";
import { memoizeWeakly } from "../../../core/memoize.ts";
import { shareOut } from "../../../core/spare-threads.ts";
import { playTurns, type Policy } from "../../../core/turn-loop.ts";
import type { Work } from "../../../core/work.ts";
import { spillbackTrees } from "../analysis/spillback.ts";
import type { GridlockEpisode } from "../episode.ts";
import { gridlockPlay, seatEditOf } from "../play.ts";
import { DISTRICT_NAMES } from "../rules/city.ts";
import { digest } from "../rules/digest.ts";
import { OPENING_PLANS, type Plan } from "../rules/plan.ts";
import { seedGenerator } from "../rules/random.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { isGridlocked } from "../rules/statistics.ts";
import type { GridlockReplay, GridlockTypes } from "../types.ts";
import { changeOf, type PlanEdit } from "./changes.ts";

/** Spreads neighbouring redraw numbers over the whole range of seeds. */
const GOLDEN_STEP = 0x9e3779b97f4a7c15n;

/** One way to play on from the start of a turn. */
export interface Scenario {
  turn: number;
  changes: PlanEdit[];
  redecide: boolean;
}

/** One run to play. It is plain data, so that another thread can play it. */
export interface RunSpec extends Scenario {
  /** Null for the episode's own noise. Otherwise the noise is redrawn from the scenario's turn on. */
  redraw: number | null;
  /** By turn and then seat, in place of every recorded decision. */
  plans?: Plan[][];
}

export interface Run {
  delivered: number[];
  /** Whether the episode ended with a ring, or with a district in gridlock. */
  locked: boolean;
  /** Of the last state. Two runs on the same noise that share it came to the same thing. */
  digest: number;
}

/** Unchanged runs are shared by everything asked of one episode, and go when it does. */
export const rerunsOf = memoizeWeakly((replay: GridlockReplay) => new Reruns(replay.episode, replay));

export const scenarioOf = (changes: PlanEdit[], redecide = false): Scenario => ({
  turn: changes.length > 0 ? Math.min(...changes.map(({ edit }) => edit.turn)) : 0,
  changes: changes.toSorted((a, b) => seatEditOf(a).precedence - seatEditOf(b).precedence),
  redecide: redecide && changes.length > 0,
});

/** Throws `InputError` for a bad edit. */
export function forkScenario(replay: GridlockReplay, { edits, redecide }: Fork): Scenario {
  resolveEdits(gridlockPlay, replay, edits);
  return scenarioOf(
    edits.map((edit) => changeOf(replay.episode, edit)),
    redecide,
  );
}

const following =
  (plans: Plan[][]): Policy<GridlockTypes> =>
  (_, seat, turn) => ({
    source: null,
    policy: null,
    failures: [],
    plan: (plans[turn] ?? OPENING_PLANS)[seat],
  });

/** Replays one episode from its turns, under changed plans or redrawn tie noise. */
export class Reruns {
  readonly episode: GridlockEpisode;
  private readonly replay?: GridlockReplay;
  private readonly starts = new Map<number, Snapshot>();
  private readonly unchangedRuns = new Map<string, Run>();
  /** Several pieces of work may be paused at once, so each borrows a simulation of its own. */
  private readonly spares: GridlockSimulation[] = [];

  /** The episode's scan, if there is one, spares it the play up to each turn. */
  constructor(episode: GridlockEpisode, replay?: GridlockReplay) {
    this.episode = episode;
    this.replay = replay;
  }

  /** On any spare threads too. `onPlayed` hears of each run that was not already known. */
  *playAll(specs: RunSpec[], onPlayed?: (spec: RunSpec) => void): Work<Run[]> {
    // Unchanged runs are kept, since every edit at their turn is compared with them.
    const keyOf = (spec: RunSpec) =>
      spec.plans || spec.changes.length > 0 ? spec : [spec.turn, spec.redecide, spec.redraw].join();
    const known = new Map<RunSpec | string, Run>(this.unchangedRuns);
    const fresh = uniqBy(specs, keyOf).filter((spec) => !known.has(keyOf(spec)));
    const played = yield* shareOut(this.episode, fresh, (spec) => this.play(spec), onPlayed);
    fresh.map(keyOf).forEach((key, index) => {
      known.set(key, played[index]);
      if (typeof key === "string") this.unchangedRuns.set(key, played[index]);
    });
    return specs.map((spec) => known.get(keyOf(spec))!);
  }

  *play({ turn: firstTurn, changes, redecide, redraw, plans }: RunSpec): Work<Run> {
    const { episode } = this;
    const policies = plans
      ? SEATS.map(() => following(plans))
      : forkPolicies(gridlockPlay, episode, { edits: changes.map(seatEditOf), firstTurn, redecide });
    const simulation = this.spares.pop() ?? new GridlockSimulation(episode);
    const { state } = simulation;
    simulation.restore(this.startOf(firstTurn));
    if (redraw !== null) seedGenerator(state.generator, episode.seed + BigInt(redraw + 1) * GOLDEN_STEP);
    yield* playTurns<GridlockTypes>(simulation, policies, firstTurn, (turn, decisions) => {
      simulation.playTurn(
        turn,
        decisions.map(({ plan }) => plan),
      );
    });
    const run = {
      delivered: [...state.delivered],
      digest: digest(state),
      locked:
        DISTRICT_NAMES.some((_, district) => isGridlocked(state, district)) ||
        spillbackTrees(simulation).some(({ ring }) => ring.length > 0),
    };
    this.spares.push(simulation);
    return run;
  }

  /** Before the turn starts, where a cursor cannot stop: so one plays into it from the tick before. */
  private startOf(turn: number): Snapshot {
    let start = this.starts.get(turn);
    if (start) return start;
    const tick = turn * this.episode.turnTicks;
    const simulation =
      this.replay && turn > 0 ? this.replay.cursor().seek(tick - 1) : new GridlockSimulation(this.episode);
    simulation.playUntil(tick);
    this.starts.set(turn, (start = simulation.save()));
    return start;
  }
}
