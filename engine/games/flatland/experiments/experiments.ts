import type { Experiments } from "../../../core/experiments.ts";
import type { FlatlandTypes } from "../types.ts";
import { bestPlay } from "./best-play.ts";
import { describeChange, resolveEdit } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { review } from "./review/review.ts";
import { search } from "./search.ts";

export const flatlandExperiments: Experiments<FlatlandTypes> = {
  controls: controlsOf,
  describeEdit: (episode, edit) => describeChange(episode, resolveEdit(episode, edit)),
  // Breakdowns follow from the seed alone, so a fork's one result is the whole truth.
  *measure() {
    yield 1;
    return null;
  },
  search,
  bestPlay,
  review,
};
