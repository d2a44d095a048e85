import { minBy } from "es-toolkit";
import { lostTicks, type LedgerRow } from "../../../core/findings.ts";
import type { Cursor } from "../../../core/game.ts";
import type { Ref } from "../../../text/prose.ts";
import { deadlockHolding, isDeadlock, type CycleMember, type Deadlock } from "../analysis/incidents.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { RunningLedger } from "../analysis/running-ledger.ts";
import { directivesByTurn } from "../format/directive.ts";
import { trainId } from "../rules/trains.ts";
import type { FlatlandReplay, FlatlandTypes } from "../types.ts";

/** What every part of the explainer works from. */
export class ExplainerContext {
  readonly replay: FlatlandReplay;
  readonly episode: FlatlandTypes["episode"];
  readonly findings: FlatlandReplay["findings"];
  /** The world at the last tick analysed. Nothing moves it. */
  readonly end: FlatlandTypes["simulation"];
  readonly network: FlatlandTypes["simulation"]["network"];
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

  /** Whether the yielder gave a seat's orders of a turn in its place. */
  fellBack(seat: number, turn: number): boolean {
    return this.directives.get(turn)?.[seat]?.source === "fallback";
  }

  /** What a total is taken over. */
  get span(): string {
    return this.partial ? "as far as checked" : "in the episode";
  }

  /** The trains that lost any time, the worst first. */
  worstRows(): LedgerRow[] {
    const lost = (row: LedgerRow) => lostTicks(CAUSES, row);
    return this.findings.ledger.filter((row) => lost(row) > 0).sort((a, b) => lost(b) - lost(a));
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
