import { cellRef, placeRef, surroundingRef } from "../../../../engine/games/flatland/refs.ts";
import { trainId } from "../../../../engine/games/flatland/rules/trains.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import { contains, distance, nearest, type Point } from "../../geometry.ts";
import { railCells } from "./layout.ts";
import type { Sketch } from "./sketch.ts";

/** Track gives its section or junction, and once that is the selection, the one cell. */
export function pickOnRailway(
  { layout, signage, poses }: Pick<Sketch, "layout" | "signage" | "poses">,
  selection: Ref | null,
  point: Point,
  reach: number,
): Ref | null {
  const { network, cell: cellPx } = layout;
  const train = nearest(poses, ([, pose]) => distance(pose, point), Math.max(cellPx * 0.46, reach));
  if (train) return trainId(train[0]);

  const sign = signage.signs.find((sign) => contains(layout.area(sign), point));
  if (sign) return placeRef(sign.place);

  const cell = nearest(
    railCells(network),
    (cell) => distance(layout.centre(cell), point),
    cellPx * 0.5 + reach,
  );
  if (cell === null) return null;
  const whole = surroundingRef(network, cell);
  return selection === whole ? cellRef(cell) : whole;
}
