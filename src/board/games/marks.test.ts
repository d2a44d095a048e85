import { range, uniq } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { PALETTES } from "../../ui/theme/palette.ts";
import { around, overlap, sampled, sharedArea } from "../geometry.ts";
import { drawRulers } from "../rulers.ts";
import { DEADLOCK, LOCKED_CITY, notingDrawTargets, staged } from "../testing/draw-targets.ts";

const SIZES = [
  { width: 360, height: 190 },
  { width: 1040, height: 560 },
  { width: 4000, height: 2100 },
];
const palette = PALETTES.dark;
const rail = await staged("flatland", DEADLOCK);
const city = await staged("gridlock", LOCKED_CITY);

/** What tells a mark from others of its game. Cards explain themselves, and heat has a colour for each level. */
function signatureOf({ kind, key, args }) {
  if (kind === "caption" || kind === "tile") return null;
  if (key) return kind === "badge" ? key : kind;
  const tone = Object.values(palette).find((colour) => args.some((arg) => (arg?.colour ?? arg) === colour));
  const isLeader = kind === "lines" && args[2] === 1;
  return isLeader ? null : `${kind} ${tone ?? "blend"}`;
}

describe.each([
  { game: "flatland", ...rail, selection: "T21", ticks: range(0, 240, 5) },
  { game: "gridlock", ...city, selection: "V5", ticks: range(0, 2400, 97) },
])("$game", ({ replay, scene, draw, selection, ticks }) => {
  test.each(SIZES)("at $width px, the legend has every kind of mark on the board, and no other", (size) => {
    const ghost = replay.cursor().seek(60);
    const onBoard = ticks.flatMap((tick) => {
      const units = replay.rules.reasons(replay.cursor().seek(tick)).map(({ id }) => id);
      return sampled(2, (share) => units[Math.floor(tick + share * 16) % units.length]).flatMap(
        (selection) => draw(tick, { size, selection, ghost }).marks,
      );
    });
    const { targets, marks } = notingDrawTargets();
    for (const mark of scene.legend(size, palette).marks) mark.draw(targets);
    const [board, legend] = [onBoard, marks()].map((marks) =>
      uniq(marks.map(signatureOf)).filter(Boolean).sort(),
    );
    expect(legend).toEqual(board);
  });

  test("a tick is drawn the same however it was reached", () => {
    const forwards = ticks.map((tick) => draw(tick, { selection }).marks);
    const backwards = ticks.toReversed().map((tick) => {
      draw(tick + 1, { fraction: 0.5, size: SIZES[0] });
      return draw(tick, { selection }).marks;
    });
    expect(backwards.reverse()).toEqual(forwards);
  });

  test("zoomed in, coordinates lie along the board's top and left, in line with their places", () => {
    const [board, corner] = [
      { width: 1400, height: 900 },
      { x: -1500, y: -800 },
    ];
    const { rulers } = draw(0, { size: SIZES[2] }).drawing;
    const { targets, marks } = notingDrawTargets();
    drawRulers(targets.labels, rulers, corner, board, palette);
    const numbers = marks().filter(({ kind }) => kind === "coordinate");
    for (const [along, across] of ["xy", "yx"]) {
      const ruler = numbers.filter((number) => Math.abs(number[across] + corner[across] - 10) < 5);
      expect(ruler.length).toBeGreaterThan(1);
      for (const { key, [along]: at } of ruler)
        expect(at).toBe(rulers.at(+key.slice(11), +key.slice(11))[along]);
    }
  });
});

test("in a knot, badges, arrows and cards keep off each other and off trains' numbers", () => {
  let knots = 0;
  for (const tick of range(120, 496, 5)) {
    const { marks } = rail.draw(tick, { selection: "T21", layers: ["deadlocks", "waiting"] });
    const of = (wanted) => marks.filter(({ kind }) => kind === wanted);
    const badges = of("badge").map((badge) => around(badge, badge.width * 0.7));
    const arrows = of("arrows").flatMap(({ args }) => args[0][0].map((point) => around(point, 2)));
    const others = [
      ...arrows,
      ...of("caption"),
      ...of("number").map((number) => around(number, number.width * 0.8, number.height * 0.7)),
    ];
    for (const badge of badges) {
      expect(
        [...badges, ...others].filter((other) => other !== badge && sharedArea(badge, other) > 0),
        `tick ${tick}`,
      ).toEqual([]);
    }
    for (const card of of("caption"))
      expect(others.filter((other) => other !== card && overlap(card, other))).toEqual([]);
    knots += of("caption").length;
  }
  expect(knots).toBeGreaterThan(50);
});
