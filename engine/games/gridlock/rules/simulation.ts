import type { Simulation, Snapshot } from "../../../core/game.ts";
import type { GridlockEpisode } from "../episode.ts";
import { putInForce, reprice } from "./costs.ts";
import { LANES } from "./city.ts";
import { digest, digestText } from "./digest.ts";
import { OPENING_PLANS, type Plan } from "./plan.ts";
import { setUp } from "./setup.ts";
import { createState, type State } from "./state.ts";
import { playTick, startTurn } from "./step.ts";

export class GridlockSimulation implements Simulation {
  readonly episode: GridlockEpisode;
  readonly state: State;
  /** By turn, then seat. It starts as the episode's. Whoever plays a turn anew writes over it. */
  readonly schedule: Plan[][];
  private readonly lastTick: number;

  constructor(episode: GridlockEpisode) {
    this.episode = episode;
    this.lastTick = episode.tickCount;
    this.schedule = [...episode.plans];
    this.state = createState(episode.config, setUp(episode.config, episode.seed));
    // An episode with no plans never starts a turn, but its vans still need routes.
    for (const lane of LANES) reprice(this.state, lane);
  }

  get tick(): number {
    return this.state.tick[0];
  }

  get ended(): boolean {
    return this.tick >= this.lastTick;
  }

  get hash(): string {
    return digestText(digest(this.state));
  }

  /** No turn starts at the closing tick, nor after the last one that has plans. */
  settle(): void {
    const { state } = this;
    const turn = state.turn[0] + 1;
    if (state.tick[0] !== turn * state.config.turnTicks || this.ended || turn >= this.schedule.length) return;
    startTurn(state, this.schedule[turn]);
  }

  step(): void {
    if (this.ended) return;
    this.settle();
    playTick(this.state);
  }

  /** Stops short of the turn that may start there. */
  playUntil(tick: number): void {
    for (let left = Math.min(tick, this.lastTick) - this.tick; left > 0; left--) this.step();
  }

  /** Plays a turn anew. One that the episode never started keeps the plans that are in force. */
  playTurn(turn: number, plans: Plan[]): void {
    if (turn < this.episode.plans.length) this.schedule[turn] = plans;
    this.playUntil(this.tick + this.episode.turnTicks);
  }

  save(): Snapshot {
    return this.state.bytes.slice();
  }

  restore(snapshot: Snapshot): void {
    const { state } = this;
    state.bytes.set(snapshot);
    putInForce(state, this.schedule[state.turn[0]] ?? OPENING_PLANS);
  }
}
