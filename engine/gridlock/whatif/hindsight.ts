import { runToEnd } from "../../replay/run-to-end.ts";
import { formatEdit } from "../../whatif/edit.ts";
import type { Fork, Hindsight } from "../../whatif/hindsight.ts";
import { revised, type GridlockEpisode } from "../episode.ts";
import type { GridlockHistory } from "../explain/words.ts";
import type { GridlockTypes } from "../types.ts";
import { changeOf, describeChange } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { effectsOf, playPair, REDRAWS } from "./effects.ts";
import { insightsOf } from "./insights.ts";
import { Rehearsal, reporting, type Scenario } from "./rehearsal.ts";
import { searchFixes } from "./search.ts";

/** Unchanged runs are shared by everything asked of one episode, and go when it does. */
const rehearsals = new WeakMap<GridlockHistory, Rehearsal>();

function rehearsalOf(history: GridlockHistory): Rehearsal {
  const rehearsal = rehearsals.get(history) ?? new Rehearsal(history);
  rehearsals.set(history, rehearsal);
  return rehearsal;
}

const scenarioOf = (history: GridlockHistory, { edits, redecide }: Fork): Scenario =>
  rehearsalOf(history).scenario(
    edits.map((edit) => changeOf(history.episode, edit)),
    redecide,
  );

function fork(history: GridlockHistory, request: Fork): GridlockEpisode {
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

export const gridlockHindsight: Hindsight<GridlockTypes> = {
  controls: controlsOf,
  describeEdit: (episode, edit) => describeChange(episode, changeOf(episode, edit)),
  fork,
  *measure(history, request) {
    const scenario = scenarioOf(history, request);
    const pairs = [];
    for (let redraw = 0; redraw < REDRAWS; redraw++) {
      pairs.push(yield* reporting(playPair(rehearsalOf(history), scenario, redraw), () => redraw / REDRAWS));
    }
    return effectsOf(history.episode, pairs);
  },
  search: (history, options) => searchFixes(history, rehearsalOf(history), options),
  insights: (history) => insightsOf(history, rehearsalOf(history)),
};
