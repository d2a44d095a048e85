import { FONT_FAMILY, SEAT_MARKS } from "../ui/theme/palette.ts";
import { lerp, type Point } from "./geometry.ts";

/** Paints what is then kept as a texture: the map and the stamps. */
export type Pen = CanvasRenderingContext2D;

interface Lettering {
  size: number;
  colour: string;
  weight?: number;
  align?: CanvasTextAlign;
}

export const ORIGIN: Point = { x: 0, y: 0 };

export const createPen = (): Pen => document.createElement("canvas").getContext("2d")!;

const font = (size: number, weight = 600): string => `${weight} ${size}px ${FONT_FAMILY}`;

/** Inter's capitals and digits are this share of the font size tall. */
const CAP_HEIGHT = 0.727;

/** Writes text with its capitals centred on `at`. */
export function write(pen: Pen, text: string, at: Point, { size, colour, weight, align }: Lettering): void {
  pen.font = font(size, weight);
  pen.fillStyle = colour;
  pen.textAlign = align ?? "center";
  pen.fillText(text, at.x, at.y + (size * CAP_HEIGHT) / 2);
}

let ruler: Pen | undefined;

export function textWidth(text: string, size: number, weight?: number): number {
  ruler ??= createPen();
  ruler.font = font(size, weight);
  return ruler.measureText(text).width;
}

export function fill(pen: Pen, shape: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(shape);
}

export function stroke(pen: Pen, shape: Path2D, colour: string, width: number, dash: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.setLineDash(dash);
  pen.stroke(shape);
}

export function polyline(points: readonly Point[], path = new Path2D()): Path2D {
  points.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  return path;
}

export function box(centre: Point, width: number, height: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(centre.x - width / 2, centre.y - height / 2, width, height, Math.max(0, radius));
  return path;
}

export const disc = (centre: Point, radius: number): Path2D => box(centre, 2 * radius, 2 * radius, radius);

/** An SVG path from a 12 × 12 box, drawn `size` across. */
export function glyph(svgPath: string, centre: Point, size: number): Path2D {
  const path = new Path2D();
  const scale = size / 12;
  path.addPath(new Path2D(svgPath), { a: scale, d: scale, e: centre.x - size / 2, f: centre.y - size / 2 });
  return path;
}

export const seatMark = (seat: number, centre: Point, size: number): Path2D =>
  glyph(SEAT_MARKS[seat], centre, size);

export const channelsOf = (colour: string): number[] =>
  [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** An opaque colour `share` of the way from one `#rrggbb` to another. Unlike alpha, it never doubles up. */
export function mix(from: string, to: string, share: number): string {
  const ends = channelsOf(to);
  const blend = channelsOf(from).map((start, index) => Math.round(lerp(start, ends[index], share)));
  return `#${blend.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** The first picture does not wait for the font. This calls back if it arrives later. */
export function watchFont(onLoad: () => void): void {
  if (document.fonts.check(font(12))) return;
  // If it cannot be had, the system's font stays.
  document.fonts.load(font(12)).then(onLoad, () => {});
}
