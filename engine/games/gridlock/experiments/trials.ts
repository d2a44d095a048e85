import { InputError } from "../../../core/errors.ts";
import type { Snapshot } from "../../../core/game.ts";
import { spillbackTrees } from "../analysis/spillback.ts";
import type { GridlockEpisode } from "../episode.ts";
import { dispatcher, isDispatcherPlan } from "../rules/baselines.ts";
import type { Plan } from "../rules/plan.ts";
import { seedGenerator } from "../rules/random.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { GRIDLOCK_FULL_LANES } from "../rules/statistics.ts";
import type { GridlockReplay } from "../types.ts";
import { appliesAt, withSetting, type PlanEdit } from "./changes.ts";

/** Spreads neighbouring redraw numbers over the whole range of seeds. */
const GOLDEN_STEP = 0x9e3779b97f4a7c15n;
const TICKS_BETWEEN_PAUSES = 2400;

/** One way to play on from the start of a turn. */
export interface Scenario {
  turn: number;
  changes: PlanEdit[];
  redecide: boolean;
}

export interface Trial {
  delivered: number[];
  /** Whether the episode ended with a ring, or with a district in gridlock. */
  locked: boolean;
}

/** Work that pauses now and then, so that it can be shown and stopped. */
export type Work<Result> = Generator<void, Result>;

/** Runs `work`, handing on a fresh report at each of its pauses. */
export function* reporting<Report, Result>(
  work: Work<Result>,
  report: () => Report,
): Generator<Report, Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield report();
  }
}

/** Replays one episode from its turns, under changed plans or redrawn tie noise. */
export class Trials {
  readonly episode: GridlockEpisode;
  private readonly replay: GridlockReplay;
  private readonly starts = new Map<number, Snapshot>();
  private readonly unchangedRuns = new Map<string, Trial>();
  /** Several pieces of work may be paused at once, so each borrows a simulation of its own. */
  private readonly spares: GridlockSimulation[] = [];

  constructor(replay: GridlockReplay) {
    this.replay = replay;
    this.episode = replay.episode;
  }

  canForkAt(turn: number): boolean {
    const tick = turn * this.episode.turnTicks;
    return (
      this.replay.status !== "diverged" ||
      (tick <= this.replay.findings.through && this.replay.cursor().trusted)
    );
  }

  /** Edits apply in turn order, and within a turn a baseline decides before any field is set. */
  scenario(changes: PlanEdit[], redecide: boolean): Scenario {
    const rank = ({ edit, lever }: PlanEdit) => 2 * edit.turn + (lever === null ? 0 : 1);
    const ordered = changes.toSorted((a, b) => rank(a) - rank(b));
    const turn = ordered.at(0)?.edit.turn ?? 0;
    if (this.canForkAt(turn)) return { turn, changes: ordered, redecide: redecide && changes.length > 0 };
    throw new InputError(
      "bad-edit",
      `Turn ${turn} lies beyond what this replay's checks vouch for, so it cannot be forked. Edit an earlier turn, or use a replay that verifies.`,
    );
  }

  /** With `redraw` null, the noise is the episode's own. Otherwise it is redrawn from the scenario's turn on. */
  *play(scenario: Scenario, redraw: number | null): Work<Trial & { plans: Plan[][] }> {
    const { episode } = this;
    const simulation = this.spares.pop() ?? new GridlockSimulation(episode);
    const { state } = simulation;
    simulation.restore(this.startOf(scenario.turn));
    if (redraw !== null) seedGenerator(state.generator, episode.seed + BigInt(redraw + 1) * GOLDEN_STEP);

    for (let turn = scenario.turn, pausedAt = simulation.tick; turn < episode.plans.length; turn++) {
      simulation.playTurn(
        episode.plans[turn].map((_, seat) => this.decide(scenario, simulation, turn, seat)),
      );
      if (simulation.tick - pausedAt < TICKS_BETWEEN_PAUSES) continue;
      pausedAt = simulation.tick;
      yield;
    }
    simulation.playUntil(episode.tickCount);
    const run = {
      delivered: [...state.delivered],
      locked:
        state.cache.districtFullLanes.some((lanes) => lanes >= GRIDLOCK_FULL_LANES) ||
        spillbackTrees(simulation).some(({ ring }) => ring.length > 0),
      plans: episode.plans.map((plans, turn) => (turn < scenario.turn ? plans : simulation.schedule[turn])),
    };
    this.spares.push(simulation);
    yield;
    return run;
  }

  /** The same redraw with no changes. It is kept, since every edit at that turn is compared with it. */
  *playUnchanged({ turn, redecide }: Scenario, redraw: number): Work<Trial> {
    const key = [turn, redecide, redraw].join();
    const { delivered, locked } =
      this.unchangedRuns.get(key) ?? (yield* this.play({ turn, changes: [], redecide }, redraw));
    this.unchangedRuns.set(key, { delivered, locked });
    return { delivered, locked };
  }

  private decide(scenario: Scenario, { state }: GridlockSimulation, turn: number, seat: number): Plan {
    const recorded = this.episode.plans[turn][seat];
    const redecides = scenario.redecide && turn > scenario.turn && this.isFreeToRedecide(recorded, seat);
    const unedited = redecides ? { ...dispatcher(state, seat), source: recorded.source } : recorded;
    let plan = unedited;
    for (const change of scenario.changes) {
      if (change.seat !== seat || !appliesAt(change, turn)) continue;
      plan =
        change.lever === null
          ? (change.policy?.(state, seat) ?? unedited)
          : withSetting(plan, change.setting);
    }
    return plan;
  }

  /** A seat whose fields an earlier what-if set would lose those edits by deciding again. */
  private isFreeToRedecide(plan: Plan, seat: number): boolean {
    const { whatIf, seats } = this.episode;
    return isDispatcherPlan(plan) && !whatIf?.some((edit) => edit.includes(`:${seats[seat].alias}.`));
  }

  /** Before the turn starts, where a cursor cannot stop: so one plays into it from the tick before. */
  private startOf(turn: number): Snapshot {
    let start = this.starts.get(turn);
    if (start) return start;
    const tick = turn * this.episode.turnTicks;
    const simulation =
      turn === 0 ? new GridlockSimulation(this.episode) : this.replay.cursor().seek(tick - 1);
    simulation.playUntil(tick);
    this.starts.set(turn, (start = simulation.save()));
    return start;
  }
}
