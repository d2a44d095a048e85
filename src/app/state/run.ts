import type { Cursor } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { doubtAbout as doubtIn } from "../../../engine/core/standing.ts";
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
  timeline: Replay;
  /** Null until the scan ends. */
  replay: Replay | null;
}

export function lastTickOf({ replay, timeline: { episode } }: Run): number {
  return replay?.ticks ?? episode.recordedTicks ?? episode.seal?.tick ?? episode.plannedTicks;
}

/** The board runs ahead of the panels during play, so each has a cursor of its own. */
type Reader = "board" | "panels";
const cursors = new WeakMap<Replay, Partial<Record<Reader, Cursor>>>();

function cursorOf(timeline: Replay, reader: Reader): Cursor {
  const own = cursors.get(timeline) ?? {};
  cursors.set(timeline, own);
  return (own[reader] ??= timeline.cursor());
}

/** The one place that decides what may be shown for a tick. Past a failed check, ours only on request. */
export function subjectAt(run: Run, clockTick: number, reader: Reader, ours = false): Picture["subject"] {
  return run.timeline.viewAt(cursorOf(run.timeline, reader), clockTick, ours);
}

export const doubtAbout = (run: Run, tick: number, ours: boolean): string | null =>
  doubtIn(run.timeline, tick, subjectAt(run, tick, "board", ours));

export const episodeTitle = ({ timeline: { rules: game, episode } }: Run): string =>
  `${game.title} · ${episode.map} · seed ${episode.seed}`;
