import type { Hindsight } from "../../whatif/hindsight.ts";
import type { FlatlandTypes } from "../types.ts";
import { controls, describeChange, resolveEdit } from "./changes.ts";
import { fork } from "./fork.ts";
import { pointsOfNoReturn } from "./no-return.ts";
import { search } from "./search.ts";

export const flatlandHindsight: Hindsight<FlatlandTypes> = {
  controls,
  describeEdit: (episode, edit) => describeChange(episode, resolveEdit(episode, edit)),
  fork,
  // Breakdowns follow from the seed alone, so a fork's one result is the whole truth.
  *measure() {
    yield 1;
    return null;
  },
  search,
  insights: pointsOfNoReturn,
};
