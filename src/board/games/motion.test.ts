import { describe, expect, test } from "vitest";
import { distance } from "../geometry.ts";
import { staged } from "../testing/draw-targets.ts";

const FRAMES_PER_TICK = 6;

/** Plays an episode through its scene. Each frame has every unit's place, and the bodies drawn solid. */
async function film(game, settings) {
  const { replay, draw } = await staged(game, { settings });
  const { ticks, rules } = replay;
  const units = rules.reasons(replay.cursor().simulation).map((unit) => unit.id);
  const shoot = (frame) => {
    const fraction = (frame % FRAMES_PER_TICK) / FRAMES_PER_TICK;
    const { drawing, marks } = draw(Math.floor(frame / FRAMES_PER_TICK), { fraction, layers: [] });
    const bodies = marks.filter(({ kind, alpha }) => kind === rules.unitNoun && alpha === 1);
    return { points: units.map((unit) => drawing.locate(unit)), bodies };
  };
  return { frames: Array.from({ length: ticks * FRAMES_PER_TICK }, (_, frame) => shoot(frame)), shoot };
}

/** Vans from two approaches may cross paths in a junction, so only those that face the same way count. */
const inFile = (a, b) => Math.cos(a.angle - b.angle) > 0.99999;

/** In pixels: `stride` is the furthest that a unit can go in a tick, and `gap` the least room between two. */
describe.each([
  { game: "flatland", settings: { maxTicks: "160" }, stride: 48, gap: 22, counts: () => true },
  {
    game: "flatland",
    settings: { maxTicks: "160", networkPool: "branchline" },
    stride: 48,
    gap: 22,
    counts: () => true,
  },
  {
    game: "gridlock",
    settings: { episodeTicks: "360", fleetSize: "16", orderPeriodTicks: "4" },
    // As a light turns green, the second van off an arterial has one tick to draw up and cross.
    stride: 64,
    gap: 3.5,
    counts: inFile,
  },
])("$game with $settings", async ({ game, settings, stride, gap, counts }) => {
  const { frames, shoot } = await film(game, settings);

  test("units move, and none jumps from one frame to the next", () => {
    const steps = frames.slice(1).map(({ points }, index) => {
      const before = frames[index].points;
      return Math.max(
        ...points.map((point, unit) => (point && before[unit] ? distance(point, before[unit]) : 0)),
      );
    });
    expect(Math.max(...steps)).toBeGreaterThan(0);
    expect(Math.max(...steps)).toBeLessThan(stride / FRAMES_PER_TICK);
  });

  test("no unit runs into another", () => {
    const gaps = frames.map(({ bodies }) =>
      Math.min(
        ...bodies.flatMap((a, index) =>
          bodies
            .slice(0, index)
            .filter((b) => counts(a, b))
            .map((b) => distance(a, b)),
        ),
      ),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(gap);
    expect(Math.min(...gaps)).toBeLessThan(3 * gap);
  });

  test("a frame is the same when reached backwards", () => {
    for (let frame = frames.length - 1; frame >= 0; frame -= 37) expect(shoot(frame)).toEqual(frames[frame]);
  });
});
