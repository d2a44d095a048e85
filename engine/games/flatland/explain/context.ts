import { minBy } from "es-toolkit";
import type { Cursor } from "../../../core/game.ts";
import type { Ref } from "../../../text/prose.ts";
import { deadlockHolding, isDeadlock, type CycleMember, type Deadlock } from "../analysis/incidents.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { RunningLedger } from "../analysis/running-ledger.ts";
import { tickOfTurn } from "../episode.ts";
import { directivesByTurn, talkOf } from "../format/directive.ts";
import { parseRef, type Thing } from "../refs.ts";
import { FIRST_TURN } from "../rules/config.ts";
import type { Network } from "../rules/network.ts";
import { Status } from "../rules/state.ts";
import { trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { FlatlandReplay, FlatlandTypes } from "../types.ts";

/** What every part of the explainer works from. */
export class ExplainerContext {
  readonly replay: FlatlandReplay;
  readonly episode: FlatlandTypes["episode"];
  readonly findings: FlatlandReplay["findings"];
  /** The world at the last tick analysed. Nothing moves it. */
  readonly end: FlatlandTypes["simulation"];
  readonly network: Network;
  /** Those that trains stood longest for come first. */
  readonly deadlocks: Deadlock[];
  readonly directives: ReturnType<typeof directivesByTurn>;
  /** True if a failed check cut the analysis short. */
  readonly partial: boolean;
  readonly ledger: RunningLedger;
  private scratch: Cursor<FlatlandTypes> | undefined;

  constructor(replay: FlatlandReplay) {
    this.replay = replay;
    this.episode = replay.episode;
    this.findings = replay.findings;
    this.end = replay.cursor().seek(this.findings.through);
    this.network = this.end.network;
    this.deadlocks = this.findings.incidents.filter(isDeadlock).sort((a, b) => b.cost - a.cost);
    this.directives = directivesByTurn(this.episode.directives);
    this.ledger = new RunningLedger(replay);
    this.partial = replay.stopsEarly;
  }

  get turnsRecorded(): number {
    return this.replay.resultFacts.turns;
  }

  get turnsPlayed(): number {
    return Math.ceil(this.findings.through / this.episode.turnTicks);
  }

  /** The world at a tick, until the next call. */
  at(tick: number): FlatlandTypes["simulation"] {
    return (this.scratch ??= this.replay.cursor()).seek(tick);
  }

  /** The latest deadlock of which a train is a member at a tick. */
  deadlockOf(train: number, tick: number): Deadlock | undefined {
    if (tick > this.findings.through) return undefined;
    return deadlockHolding(this.findings.incidents, train, tick);
  }

  /** The next deadlock that takes a train in without its leaving the section or switch where it is at a tick. */
  deadlockAhead(train: number, tick: number): { deadlock: Deadlock; member: CycleMember } | undefined {
    const ahead = this.deadlocks.flatMap((deadlock) =>
      deadlock.members
        .filter(
          ({ unit, committedTick, joinedTick }) =>
            unit === trainId(train) && committedTick <= tick && tick < joinedTick,
        )
        .map((member) => ({ deadlock, member })),
    );
    return minBy(ahead, ({ member }) => member.joinedTick);
  }

  /** The first turn that starts at a tick or after it. */
  turnFrom(tick: number): number {
    return Math.ceil(tick / this.episode.turnTicks) + FIRST_TURN;
  }

  /** The trains that arrived, the first first. */
  get arrivals(): number[] {
    const { trains, state } = this.end;
    const arrived = [...trains.keys()].filter((train) => state.status[train] === Status.arrived);
    return arrived.sort((a, b) => state.movedAt[a] - state.movedAt[b]);
  }

  /** The train whose arrival made par, if any did. */
  get parMaker(): number | undefined {
    return this.arrivals.filter((train) => this.end.ticksLate(train) === 0)[this.end.config.parOnTime - 1];
  }

  /** A turn first shows in the state one tick after it is played. */
  get radioCalls(): { tick: number; seat: number; say: string }[] {
    return this.episode.directives.flatMap((directive) => {
      const { turn, seat } = directive;
      const say = turn <= this.turnsPlayed && talkOf(directive).say;
      return say ? { tick: tickOfTurn(this.episode, turn) + 1, seat, say } : [];
    });
  }

  /** What a ref names. Null for none, and for one that names nothing. */
  thingAt(ref: Ref | null): Thing | null {
    return ref === null ? null : parseRef(ref, this.network, this.end.trains.length);
  }

  /** Whether the yielder gave a seat's orders of a turn in its place. */
  fellBack(seat: number, turn: number): boolean {
    return this.directives.get(turn)?.[seat]?.source === "fallback";
  }

  /** The deadlock that trains stood longest for, or else the longest spell of lost time. */
  worstMoment(): { tick: number; ref: Ref | null } {
    const [deadlock] = this.deadlocks;
    if (deadlock) return { tick: deadlock.startTick, ref: deadlock.focus };
    const spells = CAUSES.filter(({ nature }) => nature === "loss").map(
      ({ id }) => this.findings.details.longestSpells[id],
    );
    const { train, startTick, ticks } = spells.reduce((a, b) => (b.ticks > a.ticks ? b : a));
    return ticks > 0 ? { tick: startTick, ref: trainId(train) } : { tick: 0, ref: null };
  }
}

/** The turn at which a train was given the order that it has. */
export const turnOfOrder = ({ state, config }: World, train: number): number =>
  state.orderedAt[train] / config.turnTicks + FIRST_TURN;
