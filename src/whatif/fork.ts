import { isEqual } from "es-toolkit";
import { Replay } from "../../engine/replay/replay.ts";
import { Timeline } from "../../engine/replay/timeline.ts";
import { turnStart } from "../../engine/replay/turns.ts";
import { formatEdit, parseEdit, type Edit } from "../../engine/whatif/edit.ts";
import type { Fork } from "../../engine/whatif/hindsight.ts";
import { seek } from "../playback/transport.ts";
import { clockEnd, getState, setState, tell, useStore, type State } from "../state/store.ts";
import { parentOf, quickLane } from "../worker/lane.ts";
import { latestOnly } from "../worker/latest.ts";

export const forkOf = ({ edits, redecide }: Pick<State, "edits" | "redecide">): Fork => ({
  edits: edits.map(parseEdit),
  redecide,
});

/** The edits behind the what-if on screen, to go back to if a new one is refused. */
let shownEdits: string[] = [];

const forking = latestOnly((message) => {
  tell(message, "error");
  setState({ edits: shownEdits });
});

/** Keeps the second timeline true to the edits, whether they came from the editor, a fix or the address. */
export function followEdits(): void {
  useStore.subscribe((state, previous) => {
    const replay = state.base?.replay;
    const sameBase = replay === previous.base?.replay;
    if (sameBase && isEqual(state.edits, previous.edits) && state.redecide === previous.redecide) return;
    if (!sameBase) shownEdits = [];
    if (replay && state.edits.length > 0) {
      void forking.run((signal) => showFork(replay, state, signal));
    } else {
      forking.stop();
      shownEdits = [];
      if (state.other && !state.versus) showOther(null);
    }
  });
}

async function showFork(parent: Replay, state: State, signal: AbortSignal): Promise<void> {
  const { episode, progress, result } = await quickLane.run(
    "fork",
    [parentOf(parent.episode), forkOf(state)],
    { signal },
  );
  const timeline = new Timeline(parent.rules, episode);
  for (const step of progress) timeline.extend(step);
  shownEdits = state.edits;
  showOther({ name: "What-if", timeline, replay: new Replay(timeline, result) });
}

function showOther(other: State["other"]): void {
  setState((state) => ({ other, versus: null, tick: Math.min(state.tick, clockEnd({ ...state, other })) }));
}

/** Earlier lists of edits, each with what was changed next, so that one slider's drag is one step. */
const undoSteps = new WeakMap<Timeline, { edits: string[]; cause: string | null }[]>();

function stepsOf({ base }: State) {
  const steps = (base && undoSteps.get(base.timeline)) ?? [];
  if (base) undoSteps.set(base.timeline, steps);
  return steps;
}

export function setEdits(edits: string[], cause: string | null = null): void {
  const state = getState();
  const steps = stepsOf(state);
  if (cause === null || steps.at(-1)?.cause !== cause) steps.push({ edits: state.edits, cause });
  setState({ edits, focus: "other", picking: null });
}

export const canUndo = (state: State): boolean => stepsOf(state).length > 0;

export function undoEdit(): void {
  const step = stepsOf(getState()).pop();
  if (step) setState({ edits: step.edits });
}

/** Opens a fix as a comparison. It starts from where the fix does, unless the playhead is already past. */
export function tryEdits(edits: Edit[]): void {
  const { base, tick } = getState();
  if (!base) return;
  setState({ redecide: false });
  setEdits(edits.map(formatEdit));
  const firstTurn = Math.min(...edits.map((edit) => edit.turn));
  seek(Math.max(tick, turnStart(base.timeline.game, base.timeline.episode, firstTurn)));
}
