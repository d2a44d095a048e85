import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { LANE_DISTRICT } from "../../../../engine/games/gridlock/rules/city.ts";
import { PALETTES } from "../../../ui/theme/palette.ts";
import { contrast, LOCKED_CITY, staged } from "../../testing/draw-targets.ts";
import { heatColour, heatOf } from "./districts.ts";

const locked = (await staged("gridlock", LOCKED_CITY)).replay.cursor();
const calm = (await staged("gridlock", { seed: 7n })).replay.cursor();
const levels = (cursor, tick) => heatOf(cursor.seek(tick).state).map(({ level }) => level);

test("a locked district is hot though its digit is low, and the hottest has the most vans standing", () => {
  const { state } = locked.seek(2400);
  const standing = range(9).map(
    (district) =>
      state.lane.filter((lane, van) => LANE_DISTRICT[lane] === district && state.movedTick[van] < 2376)
        .length,
  );
  const hottest = heatOf(state)[standing.indexOf(Math.max(...standing))];
  expect(hottest.level).toBe(Math.max(...levels(locked, 2400)));
  expect(hottest.level).toBeGreaterThan(0.7);
  expect(hottest.digit).toBeLessThan(3);
});

test("a city that flows stays cool, red lights and all", () => {
  expect(Math.max(...range(0, 4800, 7).flatMap((tick) => levels(calm, tick)))).toBeLessThan(0.3);
});

test("heat does not flash from one tick to the next", () => {
  const history = range(2400).map((tick) => levels(locked, tick));
  const steps = history
    .slice(1)
    .map((now, tick) => Math.max(...now.map((level, at) => Math.abs(level - history[tick][at]))));
  expect(Math.max(...steps)).toBeLessThan(0.2);
});

test.each(Object.entries(PALETTES))(
  "more heat stands further from the %s board, without colour",
  (_, palette) => {
    const ratios = range(11).map((step) => contrast(heatColour(palette, step / 10), palette.board));
    expect(ratios).toEqual(ratios.toSorted((a, b) => a - b));
    expect(ratios.at(-1)).toBeGreaterThan(2);
  },
);
