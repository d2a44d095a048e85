import { clamp, meanBy } from "es-toolkit";

export interface Point {
  x: number;
  y: number;
}

/** `angle` is in radians, clockwise from east. */
export interface Pose extends Point {
  angle: number;
}

export interface Size {
  width: number;
  height: number;
}

export const QUARTER_TURN = Math.PI / 2;

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The pose on the straight line from `a` to `b`. */
export const between = (a: Point, b: Point, share: number): Pose => ({
  x: lerp(a.x, b.x, share),
  y: lerp(a.y, b.y, share),
  angle: Math.atan2(b.y - a.y, b.x - a.x),
});

/** A pose moved along its own heading and to its own right. */
export function shifted({ x, y, angle }: Pose, ahead: number, right = 0): Pose {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return { x: x + ahead * cos - right * sin, y: y + ahead * sin + right * cos, angle };
}

/** The pose on a cubic curve that leaves `from` and reaches `to` along their headings. */
export function alongBend(from: Pose, to: Pose, handle: number, share: number): Pose {
  const leaving = shifted(from, handle);
  const arriving = shifted(to, -handle);
  const middle = between(leaving, arriving, share);
  return between(
    between(between(from, leaving, share), middle, share),
    between(middle, between(arriving, to, share), share),
    share,
  );
}

/** `steps + 1` points of a curve that runs from share 0 to share 1. */
export const sampled = <P>(steps: number, at: (share: number) => P): P[] =>
  Array.from({ length: steps + 1 }, (_, step) => at(step / steps));

/**
 * An arrow's curve. Its ends stand `clearance` to the right of the two points, and its middle `bow` further,
 * so that two between the same points never cover each other. Negative lengths put it on the left.
 */
export function bowed(from: Point, to: Point, clearance: number, bow: number): Pose[] {
  const inset = distance(from, to) * 0.1;
  const start = shifted(between(from, to, 0), Math.min(inset, Math.abs(clearance) / 2), clearance);
  const end = shifted(between(from, to, 1), -Math.min(2 * inset, Math.abs(clearance)), clearance);
  const handle = Math.hypot(distance(start, end) / 4, bow);
  const lean = Math.asin(bow / handle);
  start.angle += lean;
  end.angle -= lean;
  return sampled(12, (share) => alongBend(start, end, handle, share));
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
  return distance(point, between(a, b, clamp(along / distance(a, b) ** 2 || 0, 0, 1)));
}

/** The item with the least gap, if that is within `reach`. The first wins a tie. */
export function nearest<T>(items: Iterable<T>, gapTo: (item: T) => number, reach = Infinity): T | null {
  let best: T | null = null;
  let bestGap = Infinity;
  for (const item of items) {
    const gap = gapTo(item);
    if (gap <= reach && gap < bestGap) [best, bestGap] = [item, gap];
  }
  return best;
}

export const centroid = (points: readonly Point[]): Point => ({
  x: meanBy(points, ({ x }) => x),
  y: meanBy(points, ({ y }) => y),
});

/** A rectangle about its centre. */
export type Area = Point & Size;

export const around = ({ x, y }: Point, width: number, height = width): Area => ({ x, y, width, height });

export const contains = (area: Area, point: Point): boolean =>
  Math.abs(point.x - area.x) <= area.width / 2 && Math.abs(point.y - area.y) <= area.height / 2;

export const overlap = (a: Area, b: Area): boolean =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

export const sharedArea = (a: Area, b: Area): number =>
  clamp((a.width + b.width) / 2 - Math.abs(a.x - b.x), 0, Math.min(a.width, b.width)) *
  clamp((a.height + b.height) / 2 - Math.abs(a.y - b.y), 0, Math.min(a.height, b.height));
