import type { Palette } from "../ui/theme/palette.ts";
import type { Point, Size } from "./geometry.ts";
import { box, fill, ORIGIN, write } from "./pen.ts";
import type { Stamp, StampLayer } from "./stamps.ts";

/** The numbers by which the panels name places, along the map's top and left. */
export interface Rulers {
  /** The first and last number on each axis. */
  first: Point;
  last: Point;
  /** Where a column and a row meet, in map pixels. */
  at(x: number, y: number): Point;
  /** Where the two rulers meet while the map's margin is in view. Null if it has no room for them. */
  rest: Point | null;
  fontSize: number;
}

/** A ruler that would leave the board stays at its edge, on a band. `corner` is where the map's lies. */
export function drawRulers(
  layer: StampLayer,
  rulers: Rulers,
  corner: Point,
  board: Size,
  palette: Palette,
): void {
  const { first, last, rest, fontSize } = rulers;
  const band = Math.round(fontSize * 1.7);
  const isPinned = (across: keyof Point) =>
    corner[across] < -0.5 && corner[across] + (rest?.[across] ?? 0) < band / 2;
  const middle = { x: board.width / 2 - corner.x, y: board.height / 2 - corner.y };
  const numberStamp = (number: number): Stamp => ({
    key: `coordinate ${number}`,
    width: 2 * fontSize,
    height: fontSize,
    paint: (pen) =>
      write(pen, String(number), ORIGIN, { size: fontSize, colour: palette.muted, weight: 400 }),
  });

  for (const [along, across, length, depth] of [
    ["x", "y", "width", "height"],
    ["y", "x", "height", "width"],
  ] as const) {
    const line = isPinned(across) ? band / 2 - corner[across] : rest?.[across];
    if (line === undefined) continue;
    if (isPinned(across)) {
      const size = { ...board, [depth]: band };
      const shape = () => box(ORIGIN, size.width, size.height, 0);
      layer.place(
        { key: `ruler ${along}`, ...size, paint: (pen) => fill(pen, shape(), palette.board) },
        { ...middle, [across]: line },
      );
    }
    const pitch = rulers.at(1, 1)[along] - rulers.at(0, 0)[along];
    const stride = Math.ceil((2 * fontSize) / pitch);
    for (let number = first[along]; number <= last[along]; number++) {
      const point = rulers.at(number, number);
      const onBoard = point[along] + corner[along];
      const inView = onBoard > (isPinned(along) ? band + fontSize / 2 : 0) && onBoard < board[length];
      if (inView && number % stride === 0) layer.place(numberStamp(number), { ...point, [across]: line });
    }
  }
}
