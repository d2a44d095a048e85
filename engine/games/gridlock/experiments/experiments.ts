import { reporting } from "../../../core/work.ts";
import type { RivalsExperiments } from "../../../core/experiments.ts";
import type { GridlockTypes } from "../types.ts";
import { changeOf, describeChange } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { effectsOf, measuring, playPairs, REDRAWS } from "./effects.ts";
import { review } from "./review.ts";
import { forkScenario, Reruns, rerunsOf, type RunSpec } from "./reruns.ts";
import { search } from "./search.ts";

export const gridlockExperiments: RivalsExperiments<GridlockTypes> = {
  kind: "rivals",
  controls: controlsOf,
  describeEdit: (episode, edit) => describeChange(episode, changeOf(episode, edit)),
  *measure(replay, request) {
    let played = 0;
    const work = playPairs(rerunsOf(replay), measuring(forkScenario(replay, request)), () => played++);
    return effectsOf(replay, yield* reporting(work, () => played / (2 * REDRAWS)));
  },
  search,
  review,
  pieces(episode) {
    const reruns = new Reruns(episode);
    return (spec) => reruns.play(spec as RunSpec);
  },
};
