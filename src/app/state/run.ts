import type { Cursor } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import type { Timeline } from "../../../engine/core/timeline.ts";
import type { Picture } from "../../board/types.ts";

/** Where a replay came from, as the address names it. An exported page's own replay has no source. */
export interface Source {
  replay?: string;
  /** A key into this browser's storage. */
  file?: string;
  episode?: string;
}

/** One timeline on screen. A new object each time its scan gets further. */
export interface Run {
  name: string;
  timeline: Timeline;
  /** Null until the scan ends. */
  replay: Replay | null;
}

export function lastTickOf({ replay, timeline: { episode } }: Run): number {
  return replay?.ticks ?? episode.recordedTicks ?? episode.seal?.tick ?? episode.plannedTicks;
}

/** The board runs ahead of the panels during play, so each has a cursor of its own. */
type Reader = "board" | "panels";
const cursors = new WeakMap<Timeline, Partial<Record<Reader, Cursor>>>();

function cursorOf(timeline: Timeline, reader: Reader): Cursor {
  const own = cursors.get(timeline) ?? {};
  cursors.set(timeline, own);
  return (own[reader] ??= timeline.cursor());
}

/** The one place that decides what may be shown for a tick. Past a failed check, ours only on request. */
export function subjectAt(run: Run, clockTick: number, reader: Reader, ours = false): Picture["subject"] {
  const { timeline, replay } = run;
  const tick = Math.min(clockTick, lastTickOf(run));
  if (tick <= timeline.trustedThrough || (ours && replay)) {
    return { kind: "simulated", simulation: cursorOf(timeline, reader).seek(tick) };
  }
  const frame = replay && timeline.game.recordedFrame(timeline.episode, tick);
  return frame ? { kind: "recorded", frame } : { kind: "map" };
}

/** What a board past a failed check is showing, in words. Null at any other tick. */
export function doubtAbout(run: Run, tick: number, ours: boolean): string | null {
  if (run.replay?.status !== "diverged" || tick <= run.timeline.trustedThrough) return null;
  if (ours) return "Our simulation, not what happened.";
  const subject = subjectAt(run, tick, "board");
  return subject.kind === "recorded"
    ? `Past the last good check. Showing what the file recorded at tick ${subject.frame.tick}.`
    : `Past the last good check. The ${run.timeline.episode.seal ? "link" : "file"} has no positions here.`;
}

export const episodeTitle = ({ timeline: { game, episode } }: Run): string =>
  `${game.title} · ${episode.map} · seed ${episode.seed}`;
