import fc from "fast-check";
import { expect, test } from "vitest";
import { cameraWithCorner, FIT, fitSize, mapCorner } from "./camera.ts";

const board = { width: 1000, height: 500 };

test("a map that may not stretch keeps its shape, in the middle of the board", () => {
  const fit = fitSize(board, { aspect: 1, stretch: 1 });
  expect(fit).toEqual({ width: 500, height: 500 });
  expect(mapCorner(FIT, board, fit)).toEqual({ x: 250, y: 0 });
});

test("a map stretches towards the board's shape, up to its limit", () => {
  expect(fitSize(board, { aspect: 1, stretch: 1.5 })).toEqual({ width: 750, height: 500 });
  expect(fitSize(board, { aspect: 1, stretch: 3 })).toEqual(board);
  expect(fitSize({ width: 300, height: 900 }, { aspect: 1, stretch: 2 })).toEqual({
    width: 300,
    height: 600,
  });
});

test("a camera is recovered from where it puts the map", () => {
  const fit = fitSize(board, { aspect: 1.9, stretch: 1 });
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.record({ x: share, y: share, zoom: fc.integer({ min: 1, max: 16 }) }), (camera) => {
      const { x, y } = cameraWithCorner(mapCorner(camera, board, fit), camera.zoom, board, fit);
      expect(Math.hypot(x - camera.x, y - camera.y)).toBeLessThan(1e-9);
    }),
    { seed: 1 },
  );
});

test("the map cannot be dragged out of view", () => {
  expect(cameraWithCorner({ x: 9000, y: -9000 }, 2, board, board)).toEqual({ x: 0, y: 1, zoom: 2 });
});
