import type { Figure, Grid } from "../../../core/annotation.ts";
import { AS_RECORDED, type Edit } from "../../../core/edit.ts";
import { seatRef } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { changeOf } from "../experiments/changes.ts";
import { controlsOf } from "../experiments/controls.ts";
import { districtRef, nodeRef } from "../refs.ts";
import { GRID, nodeAt, NONE } from "../rules/city.ts";
import { DEFAULT_PLAN } from "../rules/plan.ts";
import { isDistrictLever, LEVER_LABELS, leverText } from "../words.ts";

export const CITY_GRID: Grid = {
  width: GRID,
  height: GRID,
  refAt: (x, y) => (x < GRID && y < GRID ? nodeRef(nodeAt(x, y)) : null),
};

/** A setting as a label on its fleet's yard and a ring on any district that it names. */
export function drawEdit(episode: GridlockEpisode, edit: Edit): Figure[] {
  const recorded = () =>
    episode.seats
      .flatMap((_, seat) => controlsOf(episode, edit.turn, seat))
      .find(({ subject }) => subject.toLowerCase() === edit.subject.toLowerCase())?.value;
  const change = changeOf(episode, {
    ...edit,
    value: (edit.value === AS_RECORDED && recorded()) || edit.value,
  });
  if (change.lever === null) return [];
  const { seat, lever, setting } = change;
  const plan = { ...DEFAULT_PLAN, ...setting };
  const label = { path: [seatRef(seat)], text: `${LEVER_LABELS[lever]} ${leverText(plan, lever)}` };
  const namesDistrict = isDistrictLever(lever) && plan[lever] !== NONE;
  return namesDistrict ? [label, { path: [districtRef(plan[lever])], text: "" }] : [label];
}
