import type { Replay } from "../../../../engine/core/replay.ts";
import { turnStart } from "../../../../engine/core/episode.ts";
import { formatEdit, type Edit } from "../../../../engine/core/edit.ts";
import { seek } from "../../../app/playback/transport.ts";
import { getState, setState, type State } from "../../../app/state/store.ts";

/** Earlier lists of edits, each with what was changed next, so that one slider's drag is one step. */
const undoSteps = new WeakMap<Replay, { edits: string[]; cause: string | null }[]>();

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
  const firstTurn = Math.min(...edits.map((edit) => edit.turn));
  seek(Math.max(tick, turnStart(base.timeline.rules, base.timeline.episode, firstTurn)));
  setState({ redecide: false });
  setEdits(edits.map(formatEdit));
}

/** Closes a second replay, or discards a what-if in a way that can be undone. */
export function stopComparing(): void {
  if (getState().versus) setState({ other: null, versus: null });
  else setEdits([]);
}
