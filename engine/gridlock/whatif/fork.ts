import { runToEnd } from "../../replay/run-to-end.ts";
import { refuseClashes } from "../../whatif/edit-lists.ts";
import { formatEdit } from "../../whatif/edit.ts";
import type { Fork } from "../../whatif/hindsight.ts";
import { revised, type GridlockEpisode } from "../episode.ts";
import type { GridlockHistory } from "../types.ts";
import { changeOf } from "./changes.ts";
import { Rehearsal, type Scenario } from "./rehearsal.ts";

/** Unchanged runs are shared by everything asked of one episode, and go when it does. */
const rehearsals = new WeakMap<GridlockHistory, Rehearsal>();

export function rehearsalOf(history: GridlockHistory): Rehearsal {
  const rehearsal = rehearsals.get(history) ?? new Rehearsal(history);
  rehearsals.set(history, rehearsal);
  return rehearsal;
}

export function scenarioOf(history: GridlockHistory, { edits, redecide }: Fork): Scenario {
  const changes = edits.map((edit) => changeOf(history.episode, edit));
  refuseClashes(changes.map(({ edit }) => edit));
  return rehearsalOf(history).scenario(changes, redecide);
}

export function fork(history: GridlockHistory, request: Fork): GridlockEpisode {
  const { episode } = history;
  const scenario = scenarioOf(history, request);
  const { plans } = runToEnd(rehearsalOf(history).play(scenario, null));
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
