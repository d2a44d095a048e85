import type { Cursor, GameTypes } from "../../engine/core/game.ts";
import type { Replay } from "../../engine/core/replay.ts";

/** The place of a unit that is not on the map. */
export const OFF_MAP = -1;

/** How one game's units get about. A place is any whole number from which its scene can pose a unit. */
interface Motion<S> {
  places(simulation: S): Int32Array;
  /** Places on the same cell give the same number. */
  cellOf(place: number): number;
  /** The ticks that a unit takes over an unhindered move. */
  ticksPerMove(unit: number): number;
  /** Whether a signal forbids the move at this tick, so that it cannot have begun. */
  isBarred?(from: number, to: number, tick: number): boolean;
}

/** One unit's way from one cell to another. It ends at the first tick whose state shows it there. */
interface Move {
  unit: number;
  from: number;
  to: number;
  startTick: number;
  endTick: number;
}

export interface Glide {
  from: number;
  to: number;
  /** From 0 to 1. */
  share: number;
}

/** Ticks are read in runs, so that playing backwards rewinds the simulation once a run. */
const RUN_TICKS = 48;
const MOST_RUNS = 4;

/**
 * The games move units a whole cell in an instant. This looks ahead in the replay and spreads each
 * move over the ticks before it, so that a unit arrives just as the state says it has.
 */
export class Moves<T extends GameTypes> {
  private readonly replay: Replay<T>;
  private readonly motion: Motion<T["simulation"]>;
  private readonly longestMove: number;
  private readonly runs = new Map<number, Int32Array[]>();
  private cursor: Cursor<T> | undefined;
  private latest: { tick: number; lastTick: number; moves: Move[] } | undefined;

  constructor(replay: Replay<T>, motion: Motion<T["simulation"]>, longestMove: number) {
    this.replay = replay;
    this.motion = motion;
    this.longestMove = longestMove;
  }

  /** By unit, with gaps for those at rest. */
  glides(tick: number, fraction: number | null): (Glide | undefined)[] {
    const glides: Glide[] = [];
    if (fraction === null) return glides;
    for (const { unit, from, to, startTick, endTick } of this.underWay(tick)) {
      glides[unit] = { from, to, share: (tick + fraction - startTick) / (endTick - startTick) };
    }
    return glides;
  }

  private underWay(tick: number): Move[] {
    const { trustedThrough } = this.replay;
    const horizon = tick <= trustedThrough ? trustedThrough : this.replay.lastSimulatedTick;
    const lastTick = Math.min(tick + this.longestMove, horizon);
    if (this.latest?.tick !== tick || this.latest.lastTick !== lastTick) {
      const moves = this.movesBetween(Math.max(0, tick - this.longestMove), lastTick);
      this.latest = {
        tick,
        lastTick,
        moves: moves.filter((move) => move.startTick <= tick && tick < move.endTick),
      };
    }
    return this.latest.moves;
  }

  /** No unit sets off before the one whose cell it takes, so none ever gains on the one ahead. */
  private movesBetween(firstTick: number, lastTick: number): Move[] {
    const { motion } = this;
    const moves: Move[] = [];
    const arrivals: number[] = [];
    const leaving = new Map<number, Move>();
    for (let endTick = firstTick + 1; endTick <= lastTick; endTick++) {
      const before = this.placesAt(endTick - 1);
      const unsettled = new Set<Move>();
      this.placesAt(endTick).forEach((to, unit) => {
        const from = before[unit];
        if (from === to || motion.cellOf(from) === motion.cellOf(to)) return;
        const earliest = Math.max(endTick - motion.ticksPerMove(unit), arrivals[unit] ?? 0);
        let startTick = endTick - 1;
        while (startTick > earliest && !motion.isBarred?.(from, to, startTick - 1)) startTick--;
        const move = { unit, from, to, startTick, endTick };
        arrivals[unit] = endTick;
        if (from !== OFF_MAP) leaving.set(motion.cellOf(from), move);
        unsettled.add(move);
        moves.push(move);
      });
      const settle = (move: Move): number => {
        const leader = unsettled.delete(move) && leaving.get(motion.cellOf(move.to));
        if (leader) move.startTick = Math.max(move.startTick, settle(leader));
        return move.startTick;
      };
      unsettled.forEach(settle);
    }
    return moves;
  }

  private placesAt(tick: number): Int32Array {
    const firstTick = tick - (tick % RUN_TICKS);
    const run = this.runs.get(firstTick) ?? [];
    this.runs.delete(firstTick);
    this.runs.set(firstTick, run);
    if (this.runs.size > MOST_RUNS) this.runs.delete(this.runs.keys().next().value!);

    this.cursor ??= this.replay.cursor();
    while (firstTick + run.length <= tick)
      run.push(this.motion.places(this.cursor.seek(firstTick + run.length)));
    return run[tick - firstTick];
  }
}

/** Units fade in as they enter the map, and out as they leave it. */
export function presence(glide: Glide | undefined): number {
  if (glide?.from === OFF_MAP) return Math.min(1, 2 * glide.share);
  return glide?.to === OFF_MAP ? Math.min(1, 2 - 2 * glide.share) : 1;
}
