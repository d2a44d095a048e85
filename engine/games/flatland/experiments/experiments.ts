import type { TeamExperiments } from "../../../core/experiments.ts";
import type { FlatlandTypes } from "../types.ts";
import { playsFound, type AnnealSpec } from "./annealing/anneal.ts";
import { bestPlay } from "./best-play.ts";
import { describeChange, resolveEdit } from "./changes.ts";
import { controlsOf } from "./controls.ts";
import { review } from "./review/review.ts";
import { Sandbox } from "./sandbox.ts";
import { scriptOf } from "./scripts.ts";
import { search } from "./search.ts";

export const flatlandExperiments: TeamExperiments<FlatlandTypes> = {
  kind: "team",
  controls: controlsOf,
  describeEdit: (episode, edit) => describeChange(episode, resolveEdit(episode, edit)),
  search,
  bestPlay,
  review,
  pieces(episode) {
    const sandbox = new Sandbox(scriptOf(episode));
    return (spec) => playsFound(sandbox, spec as AnnealSpec);
  },
};
