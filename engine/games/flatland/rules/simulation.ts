import type { Simulation, Snapshot } from "../../../core/game.ts";
import type { Config } from "./config.ts";
import { absorbTick, hashText } from "./hash.ts";
import type { Command, OrdersRecord } from "./orders.ts";
import { Count, END_RULES } from "./state.ts";
import { step } from "./step.ts";
import { World } from "./world.ts";

/** An ending that came from outside the game. */
export interface Stop {
  tick: number;
  rule: "wallClock" | "fault";
}

/** All of a replay that affects the world. */
export interface Script {
  config: Config;
  orders: OrdersRecord[];
  stop: Stop | null;
}

const NO_COMMANDS: readonly Command[] = [];

/** A world that plays by a script. */
export class FlatlandSimulation extends World implements Simulation {
  private readonly commandsByTurn = new Map<number, Command[]>();
  private readonly stop: Stop | null;

  constructor({ config, orders, stop }: Script) {
    super(config);
    this.stop = stop;
    for (const record of orders) this.schedule(record);
    this.checkStop();
  }

  get hash(): string {
    return hashText(this.state.hash[0], this.state.hash[1]);
  }

  /** Adds to the script. As in the game, any seat may order any train, and unknown trains are skipped. */
  schedule({ turn, orders }: OrdersRecord): void {
    let commands = this.commandsByTurn.get(turn);
    if (!commands) this.commandsByTurn.set(turn, (commands = []));
    for (const order of orders) {
      if (order.train < this.trains.length) commands.push(this.book.command(order.train, order));
    }
  }

  commandsAt(turn: number): readonly Command[] {
    return (turn > 0 && this.commandsByTurn.get(turn)) || NO_COMMANDS;
  }

  step(): void {
    if (this.ended) return;
    this.advance();
    absorbTick(this);
  }

  /** A step without the hash, for searches, which may also put other orders in the script's place. */
  advance(commands = this.commandsAt(this.turnDue)): void {
    step(this, commands);
    this.checkStop();
  }

  /** In Flatland a tick's state comes before that tick's orders, so there is nothing to complete. */
  settle(): void {}

  save(): Snapshot {
    return this.state.bytes.slice();
  }

  restore(snapshot: Snapshot): void {
    this.state.bytes.set(snapshot);
  }

  private checkStop(): void {
    if (!this.stop || this.tick < this.stop.tick) return;
    // A step that failed never got as far as the game's own endings.
    if (!this.ended || this.stop.rule === "fault") {
      this.state.counts[Count.endRule] = END_RULES.indexOf(this.stop.rule);
    }
  }
}
