import type { Annotation } from "../../../engine/core/annotation.ts";
import { turnAt } from "../../../engine/core/episode.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import type { State } from "./state.ts";

const NONE: Annotation[] = [];

/** What is drawn over a replay's board now. It is the same array for as long as nothing changes. */
export function annotationsOn(state: State, replay: Replay): Annotation[] {
  const { pinned, base, tick } = state;
  const turn = turnAt(replay.rules, replay.episode, tick, replay.ticks);
  return replay === base && pinned?.turn === turn ? pinned.annotations : NONE;
}
