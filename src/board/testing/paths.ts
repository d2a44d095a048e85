import { expect } from "vitest";
import { distance, sampled } from "../geometry.ts";

const STEPS = 200;
/** A van that draws up and then crosses has half the time for the longer part. */
const PEAK_OVER_MEAN_SPEED = 3;

const turnBetween = (a, b) => Math.acos(Math.min(1, Math.cos(a.angle - b.angle)));

/** Checks that `poseAt` runs from one pose to the other with no jump in place or heading. */
export function expectSmooth(poseAt, start, end) {
  const poses = [start, ...sampled(STEPS, poseAt), end];
  const strides = poses.slice(1).map((pose, index) => distance(poses[index], pose));
  const turns = poses.slice(1).map((pose, index) => turnBetween(poses[index], pose));
  const length = strides.reduce((sum, stride) => sum + stride);
  expect(strides[0] + strides.at(-1)).toBeCloseTo(0);
  expect(Math.max(...strides)).toBeLessThan((PEAK_OVER_MEAN_SPEED * length) / STEPS);
  expect(Math.max(...turns)).toBeLessThan(0.3);
}
