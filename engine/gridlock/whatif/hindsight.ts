import type { Hindsight } from "../../whatif/hindsight.ts";
import type { GridlockTypes } from "../types.ts";
import { changeOf, describeChange } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { effectsOf, playPair, REDRAWS } from "./effects.ts";
import { fork, rehearsalOf, scenarioOf } from "./fork.ts";
import { insightsOf } from "./insights.ts";
import { reporting } from "./rehearsal.ts";
import { searchFixes } from "./search.ts";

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
    return effectsOf(history, pairs);
  },
  search: (history, options) => searchFixes(history, rehearsalOf(history), options),
  insights: (history) => insightsOf(history, rehearsalOf(history)),
};
