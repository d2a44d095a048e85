import { memoize, range } from "es-toolkit";
import { earlierEdits } from "../../../core/edit.ts";
import { SEATS } from "../../../core/episode.ts";
import { baselineBehind } from "../../../core/fork.ts";
import type { Work } from "../../../core/work.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { flatlandPlay } from "../play.ts";
import { BASELINE_NAMES, baselineOrder } from "../rules/baselines.ts";
import { commandedTrain, PLAIN_RUN, type Command } from "../rules/orders.ts";
import { Breakdowns } from "../rules/random.ts";
import { membersOf, sizeOf, type TrainSet } from "../rules/trains.ts";
import { changesAt, resolveEdit, type DispatchEdit, type OrderEdit } from "./changes.ts";
import { AS_SCRIPTED, changing, Sandbox, type Dispatch } from "./sandbox.ts";
import { scriptOf } from "./scripts.ts";

/** Rolls mix the seed with small numbers, so neighbouring redraws get seeds that differ all over. */
const SEED_STEP = 0xd1342543de82ef95n;

/** By train: the baseline that gave its order at a turn. There is none where a player or a what-if's edit did. */
function baselinesIn(episode: FlatlandEpisode, edits: DispatchEdit[]) {
  const recorded = flatlandPlay.recorded(episode);
  return memoize((turn: number) => {
    const edited = changesAt(edits, turn).flatMap((edit) => ("train" in edit ? edit.train : []));
    return SEATS.flatMap((seat) => {
      const policy = baselineBehind(flatlandPlay, recorded(seat, turn));
      const baseline = BASELINE_NAMES.find((name) => flatlandPlay.baselines.get(name) === policy);
      return range(episode.config.trainsPerSeat).map(() => baseline);
    }).map((baseline, train) => (edited.includes(train) ? undefined : baseline));
  });
}

/**
 * Plays changed orders as they would go in another episode: scripted seats react, the others keep their recorded orders,
 * and the breakdowns are redrawn from the first changed turn on. A redraw is never shown as an episode.
 */
export class Redraws {
  /** Its own, since a redraw leaves other breakdowns in it. */
  readonly sandbox: Sandbox;
  private readonly edits: DispatchEdit[];
  private readonly baselinesAt: ReturnType<typeof baselinesIn>;
  private readonly luck = memoize((redraw: number) => this.draw(redraw));
  /** By turn and redraw: the trains on time with no change. */
  private readonly unchanged: number[][] = [];

  constructor(episode: FlatlandEpisode) {
    this.sandbox = new Sandbox(scriptOf(episode));
    this.edits = earlierEdits(episode, resolveEdit);
    this.baselinesAt = baselinesIn(episode, this.edits);
  }

  /** Each turn at which a player gave a train something other than `run`, and did so again at the next. By turn. */
  standingOrders(among: TrainSet): { turn: number; train: number }[] {
    const { sandbox, edits } = this;
    const isStanding = (turn: number, train: number) =>
      !this.baselinesAt(turn)[train] && sandbox.scriptedAt(turn)[train] > PLAIN_RUN;
    // A what-if's own later edit would take over from a lasting order.
    const trains = membersOf(among).filter(
      (train) => !edits.some((edit) => "train" in edit && edit.train === train),
    );
    return range(1, sandbox.lastTellingTurn + 1).flatMap((turn) =>
      trains
        .filter((train) => isStanding(turn, train) && isStanding(turn + 1, train))
        .map((train) => ({ turn, train })),
    );
  }

  /** The episode's own breakdowns, with these changes made and the scripted seats reacting throughout. */
  reactingTo(changes: OrderEdit[]): Sandbox {
    return new Sandbox(this.sandbox.script, changing(this.reactions, changes));
  }

  /** In trains on time, on each of those redraws. The changes are in order of turn. */
  *gains(changes: OrderEdit[], redraws: number[]): Work<number[]> {
    const [{ turn: firstTurn }] = changes;
    const asRecorded: Dispatch = (simulation, turn) =>
      (turn > firstTurn ? this.reactions : AS_SCRIPTED)(simulation, turn);
    const changed = changing(asRecorded, changes);
    const unchanged = (this.unchanged[firstTurn] ??= []);
    const gains = [];
    for (const redraw of redraws) {
      unchanged[redraw] ??= this.onTime(asRecorded, firstTurn, redraw);
      gains.push(this.onTime(changed, firstTurn, redraw) - unchanged[redraw]);
      if (gains.length % 8 === 1) yield;
    }
    return gains;
  }

  /** Each order that a baseline gave is decided afresh, as in a what-if whose scripted seats react. */
  private readonly reactions: Dispatch = (simulation, turn) => {
    const baselines = this.baselinesAt(turn);
    const commands: Command[] = [];
    for (const command of simulation.commandsAt(turn))
      if (!baselines[commandedTrain(command)]) commands.push(command);
    for (let train = 0; train < baselines.length; train++) {
      const baseline = baselines[train];
      if (baseline) commands.push(simulation.book.command(train, baselineOrder(simulation, train, baseline)));
    }
    return commands;
  };

  private onTime(dispatch: Dispatch, firstTurn: number, redraw: number): number {
    Object.assign(this.sandbox.at(firstTurn), this.luck(redraw));
    return sizeOf(this.sandbox.playOut(dispatch));
  }

  private draw(redraw: number) {
    const { config, everyTrain } = this.sandbox.simulation;
    const breakdowns = new Breakdowns({ ...config, seed: config.seed + BigInt(redraw + 1) * SEED_STEP });
    const lastTick = Math.min(config.maxTicks, this.sandbox.ceiling.horizon + config.turnTicks);
    return { breakdowns, doomed: breakdowns.byTick(everyTrain, lastTick) };
  }
}
