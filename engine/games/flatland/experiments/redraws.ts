import { memoize, range } from "es-toolkit";
import { forkPolicies } from "../../../core/fork.ts";
import type { Policy } from "../../../core/turn-loop.ts";
import type { Work } from "../../../core/work.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { flatlandPlay } from "../play.ts";
import type { Command } from "../rules/orders.ts";
import { Breakdowns } from "../rules/random.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { Trains } from "../rules/state.ts";
import { sizeOf } from "../rules/trains.ts";
import type { FlatlandDecision, FlatlandTypes } from "../types.ts";
import { editOf, type OrderEdit } from "./changes.ts";
import { Sandbox } from "./sandbox.ts";
import { scriptOf } from "./scripts.ts";

/** Rolls mix the seed with small numbers, so neighbouring redraws get seeds that differ all over. */
const SEED_STEP = 0xd1342543de82ef95n;

/** Takes its orders from policies, which here never wait, in place of a script. */
class ReactingSimulation extends FlatlandSimulation {
  policies: Policy<FlatlandTypes>[] = [];

  override commandsAt(turn: number): Command[] {
    const commands = [];
    for (let seat = 0; turn > 0 && seat < this.policies.length; seat++) {
      const { orders } = this.policies[seat](this, seat, turn) as FlatlandDecision;
      for (const order of orders) commands.push(this.book.command(order.train, order));
    }
    return commands;
  }
}

/**
 * Plays changed orders as they would go in another episode: scripted seats react, the others keep their recorded orders,
 * and the breakdowns are redrawn from the first changed turn on. A redraw is never shown as an episode.
 */
export class Redraws {
  ticksSpent = 0;
  private readonly episode: FlatlandEpisode;
  private readonly play: typeof flatlandPlay;
  private readonly simulation: ReactingSimulation;
  private readonly sandbox: Sandbox;
  private readonly luck = memoize((redraw: number) => this.draw(redraw));
  /** By turn and redraw: the trains on time with no change. */
  private readonly unchanged: number[][] = [];

  constructor(episode: FlatlandEpisode) {
    this.episode = episode;
    const recorded = flatlandPlay.recorded(episode);
    const atTurn = memoize((turn: number) => episode.seats.map((_, seat) => recorded(seat, turn)));
    this.play = { ...flatlandPlay, recorded: () => (seat, turn) => atTurn(turn)[seat] };
    this.simulation = new ReactingSimulation(episode);
    this.simulation.policies = this.policiesFor([], Infinity);
    this.sandbox = new Sandbox(scriptOf(episode), this.simulation);
  }

  /** The episode's own breakdowns, with these changes made and the scripted seats reacting throughout. */
  reactingTo(changes: OrderEdit[]): Sandbox {
    const simulation = new ReactingSimulation(this.episode);
    simulation.policies = this.policiesFor(changes, 0);
    return new Sandbox(this.sandbox.script, simulation);
  }

  /** In trains on time, on each of those redraws. The changes are in order of turn. */
  *gains(changes: OrderEdit[], redraws: number[]): Work<number[]> {
    const { turn } = changes[0];
    const [changed, asRecorded] = [changes, []].map((some) => this.policiesFor(some, turn));
    const unchanged = (this.unchanged[turn] ??= []);
    const gains = [];
    for (const redraw of redraws) {
      unchanged[redraw] ??= this.onTime(asRecorded, turn, redraw);
      gains.push(this.onTime(changed, turn, redraw) - unchanged[redraw]);
      if (gains.length % 8 === 1) yield;
    }
    return gains;
  }

  private policiesFor(changes: OrderEdit[], firstTurn: number): Policy<FlatlandTypes>[] {
    const { play, episode } = this;
    const edits = changes.map((change) => play.resolve(episode, editOf(change)));
    return forkPolicies(play, episode, { edits, firstTurn, redecide: true });
  }

  private onTime(policies: Policy<FlatlandTypes>[], firstTurn: number, redraw: number): number {
    const { sandbox, simulation } = this;
    Object.assign(sandbox.at(firstTurn), this.luck(redraw), { policies });
    this.ticksSpent -= simulation.tick;
    while (!simulation.ended && (!simulation.turnDue || sandbox.ceiling.mayStillGain())) simulation.advance();
    this.ticksSpent += simulation.tick;
    return sizeOf(simulation.state.sets[Trains.onTime]);
  }

  private draw(redraw: number) {
    const { config, everyTrain } = this.simulation;
    const breakdowns = new Breakdowns({ ...config, seed: config.seed + BigInt(redraw + 1) * SEED_STEP });
    const lastTick = Math.min(config.maxTicks, this.sandbox.ceiling.horizon + config.turnTicks);
    return {
      breakdowns,
      doomed: Int32Array.from(range(lastTick + 1), (tick) => breakdowns.among(everyTrain, tick)),
    };
  }
}
