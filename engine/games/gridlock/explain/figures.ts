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

/** A setting as a label on its fleet's yard or, if it names a district, on that. */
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
  const place = isDistrictLever(lever) && plan[lever] !== NONE ? districtRef(plan[lever]) : seatRef(seat);
  const text = `${episode.seats[seat].alias}: ${LEVER_LABELS[lever].toLowerCase()} ${leverText(plan, lever)}`;
  return [{ path: [place], text }];
}
