import { runToEnd } from "../../../core/work.ts";
import { refuseClashes } from "../../../analysis/edit-lists.ts";
import { formatEdit } from "../../../core/edit.ts";
import type { Fork } from "../../../core/experiments.ts";
import { revised, type GridlockEpisode } from "../episode.ts";
import type { GridlockReplay } from "../types.ts";
import { changeOf } from "./changes.ts";
import { Trials, type Scenario } from "./trials.ts";

/** Unchanged runs are shared by everything asked of one episode, and go when it does. */
const trialsByReplay = new WeakMap<GridlockReplay, Trials>();

export function trialsOf(replay: GridlockReplay): Trials {
  const trials = trialsByReplay.get(replay) ?? new Trials(replay);
  trialsByReplay.set(replay, trials);
  return trials;
}

export function scenarioOf(replay: GridlockReplay, { edits, redecide }: Fork): Scenario {
  const changes = edits.map((edit) => changeOf(replay.episode, edit));
  refuseClashes(changes.map(({ edit }) => edit));
  return trialsOf(replay).scenario(changes, redecide);
}

export function fork(replay: GridlockReplay, request: Fork): GridlockEpisode {
  const { episode } = replay;
  const scenario = scenarioOf(replay, request);
  const { plans } = runToEnd(trialsOf(replay).play(scenario, null));
  return revised(episode, {
    plans,
    // A model cannot have failed in a turn that is now a baseline's.
    clockEvents: episode.clockEvents.filter(
      (event) =>
        event.type !== "fallback" ||
        plans[event.turn]?.[event.seat].source === episode.plans[event.turn]?.[event.seat].source,
    ),
    whatIf: [...(episode.whatIf ?? []), ...scenario.changes.map(({ edit }) => formatEdit(edit))],
  });
}
