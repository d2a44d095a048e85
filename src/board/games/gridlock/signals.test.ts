import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { LANE_HEAD } from "../../../../engine/games/gridlock/rules/city.ts";
import { PALETTES } from "../../../ui/theme/palette.ts";
import { contrast, LOCKED_CITY, staged } from "../../testing/draw-targets.ts";
import { arterialColour } from "./map.ts";

/** The game's rule, for the default cycle. */
const isNorthSouthGreen = (node, tick) => (tick + 24 * (((node % 9) + Math.floor(node / 9)) % 4)) % 96 < 48;

describe.each(["3", "6"])("with a move every %s ticks", async (moveTicks) => {
  const { replay, draw } = await staged("gridlock", { settings: { episodeTicks: "480", moveTicks } });

  test("lights change on their true tick, paused or in play", () => {
    for (const tick of range(200)) {
      for (const fraction of [null, 0, 0.99]) {
        const signals = draw(tick, { fraction, layers: ["signals"] }).marks.filter(
          ({ kind }) => kind === "signal",
        );
        expect(signals.map(({ width, height }) => height > width)).toEqual(
          range(81).map((node) => isNorthSouthGreen(node, tick)),
        );
      }
    }
  });

  test("the longest needles lie along the diagonals that have just turned green", () => {
    for (const tick of [0, 24, 48, 72]) {
      const lengths = draw(tick)
        .marks.slice(-81)
        .map(({ width, height }) => Math.max(width, height));
      const turned = range(81).map(
        (node) => isNorthSouthGreen(node, tick) !== isNorthSouthGreen(node, tick + 95),
      );
      expect(lengths.map((length) => length === Math.max(...lengths))).toEqual(turned);
    }
  });

  test("no van sets off from a stop line until its light is green", () => {
    const cursor = replay.cursor();
    let held = 0;
    for (const tick of range(479)) {
      const { lane, cell } = cursor.seek(tick).state;
      const [paused, playing] = [null, 0.99].map((fraction) => draw(tick, { fraction, layers: [] }).drawing);
      lane.forEach((lane, van) => {
        if (lane < 0 || cell[van] !== 13 || isNorthSouthGreen(LANE_HEAD[lane], tick) === lane >= 144) return;
        expect(playing.locate(`V${van}`)).toEqual(paused.locate(`V${van}`));
        held++;
      });
    }
    expect(held).toBeGreaterThan(500);
  });
});

test("nothing is drawn over a signal, even in a ring with a van selected", async () => {
  const { marks } = (await staged("gridlock", LOCKED_CITY)).draw(2300, { selection: "V5" });
  expect(marks.slice(-81).map(({ kind }) => kind)).toEqual(Array(81).fill("signal"));
});

test.each(Object.entries(PALETTES))("both lights stand 3:1 from every road in the %s theme", (_, palette) => {
  for (const road of [palette.road, arterialColour(palette), palette.block]) {
    expect(Math.min(contrast(palette.go, road), contrast(palette.stop, road))).toBeGreaterThan(3);
  }
});
