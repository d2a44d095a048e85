import { memoize } from "es-toolkit";
import type { Figure } from "../../../engine/core/annotation.ts";
import { firstTurnOf } from "../../../engine/core/edit.ts";
import type { EventLog } from "../../../engine/core/explainer.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { eventsWith } from "../../../engine/policy/log-events.ts";
import { logBefore, type PolicyLog } from "../../../engine/policy/log.ts";
import { figuresAt } from "../../../engine/policy/printed.ts";
import type { State } from "./state.ts";

/** A policy log, and how a command would name the replay that it came with. */
export interface OpenLog extends PolicyLog {
  replayPath: string;
}

/** What a log says of one replay on screen. */
export interface ShownLog extends OpenLog {
  /** For a what-if: the turn from which its recording's log no longer holds. */
  partsAt: number | null;
  events: EventLog;
  figuresAt(turn: number): Figure[];
}

const shown = new WeakMap<Replay, { from: OpenLog; log: ShownLog }>();

/** Null if the replay has no log. It is the same object for as long as the log is. */
export function logOf({ logs }: Pick<State, "logs">, replay: Replay): ShownLog | null {
  const { parent } = replay.origin;
  const from = logs.get(parent ?? replay);
  if (!from) return null;
  if (shown.get(replay)?.from !== from) {
    const partsAt = parent && firstTurnOf(replay.ownEdits);
    const log = { ...from, ...(partsAt !== null && logBefore(from, partsAt)), partsAt };
    const drawn = memoize((turn: number) => figuresAt(replay, log, turn));
    shown.set(replay, { from, log: { ...log, events: eventsWith(replay, log), figuresAt: drawn } });
  }
  return shown.get(replay)!.log;
}

/** The episode's own events, and those of its log. */
export const eventsOf = (state: State, replay: Replay): EventLog =>
  logOf(state, replay)?.events ?? replay.explainer;
