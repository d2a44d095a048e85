import { expect, test } from "vitest";
import { Moves, OFF_MAP, presence } from "./moves.ts";

/** `history[tick][unit]` is a cell. */
function movesOf(history, ticksPerMove, trustedThrough = history.length - 1) {
  const replay = {
    lastSimulatedTick: history.length - 1,
    trustedThrough,
    cursor: () => ({ seek: (tick) => tick }),
  };
  const motion = {
    places: (tick) => Int32Array.from(history[tick]),
    cellOf: (place) => place,
    ticksPerMove: (unit) => ticksPerMove[unit],
  };
  return new Moves(replay, motion, Math.max(...ticksPerMove));
}

const slowMove = [[5], [5], [5], [5], [5], [5], [6], [6]];

test("a move is spread over the ticks before the state that shows it", () => {
  const moves = movesOf(slowMove, [4]);
  expect(moves.glides(1, 0.9)).toEqual([]);
  expect(moves.glides(2, 0)).toEqual([{ from: 5, to: 6, share: 0 }]);
  expect(moves.glides(5, 0.5)).toEqual([{ from: 5, to: 6, share: 0.875 }]);
  expect(moves.glides(6, 0)).toEqual([]);
});

test("paused, nothing glides", () => {
  expect(movesOf(slowMove, [4]).glides(4, null)).toEqual([]);
});

test("a checked tick shows nothing of the ticks past a failed check", () => {
  expect(movesOf(slowMove, [4], 5).glides(5, 0.5)).toEqual([]);
});

test("slow units wait for the fast one ahead to set off, whatever their order", () => {
  const queue = [...Array(6).fill([1, 2, 3]), [2, 3, 4]];
  const moves = movesOf(queue, [4, 3, 1]);
  expect(moves.glides(4, 0.9)).toEqual([]);
  expect(moves.glides(5, 0.25).map((glide) => glide.share)).toEqual([0.25, 0.25, 0.25]);
});

test("a move never starts before the last has ended", () => {
  expect(movesOf([[1], [1], [2], [3]], [3]).glides(2, 0.5)).toEqual([{ from: 2, to: 3, share: 0.5 }]);
});

test("playing backwards gives the same glides as playing forwards", () => {
  const history = Array.from({ length: 400 }, (_, tick) => [
    Math.floor(tick / 3),
    500 + Math.floor(tick / 4),
  ]);
  const ticks = [...history.keys()];
  const moves = movesOf(history, [3, 4]);
  const forwards = ticks.map((tick) => moves.glides(tick, 0.5));
  expect(ticks.toReversed().map((tick) => moves.glides(tick, 0.5))).toEqual(forwards.toReversed());
});

test("units fade in and out at the map's edge", () => {
  const shares = [0, 0.25, 1];
  expect(shares.map((share) => presence({ from: OFF_MAP, to: 1, share }))).toEqual([0, 0.5, 1]);
  expect(shares.map((share) => presence({ from: 1, to: OFF_MAP, share }))).toEqual([1, 1, 0]);
});
