import { reporting } from "../../../core/work.ts";
import type { Experiments } from "../../../core/experiments.ts";
import type { GridlockTypes } from "../types.ts";
import { changeOf, describeChange } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { effectsOf, playPair, REDRAWS } from "./effects.ts";
import { reviewOf } from "./review.ts";
import { forkScenario, trialsOf } from "./trials.ts";
import { searchFixes } from "./search.ts";

export const gridlockExperiments: Experiments<GridlockTypes> = {
  controls: controlsOf,
  describeEdit: (episode, edit) => describeChange(episode, changeOf(episode, edit)),
  *measure(replay, request) {
    const scenario = forkScenario(replay, request);
    const pairs = [];
    for (let redraw = 0; redraw < REDRAWS; redraw++) {
      pairs.push(yield* reporting(playPair(trialsOf(replay), scenario, redraw), () => redraw / REDRAWS));
    }
    return effectsOf(replay, pairs);
  },
  search: searchFixes,
  review: reviewOf,
};
