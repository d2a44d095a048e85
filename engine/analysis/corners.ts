/** Adds a point to a time–space trace, in place of the last one if the line runs straight on. */
export function addCorner(points: number[], tick: number, position: number): void {
  const end = points.length;
  if (points[end - 2] === tick) return;
  const isStraight =
    end >= 4 &&
    (points[end - 1] - points[end - 3]) * (tick - points[end - 2]) ===
      (position - points[end - 1]) * (points[end - 2] - points[end - 4]);
  if (isStraight) points.length -= 2;
  points.push(tick, position);
}
