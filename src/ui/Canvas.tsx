import type { ScaleLinear } from "d3-scale";
import { useLayoutEffect, useRef, useState, type RefObject } from "react";
import { FONT_FAMILY, SEAT_MARKS, seatColour, type Palette } from "./theme/palette.ts";
import { useDensity, usePalette } from "./theme/preferences.ts";

/** From ticks or values to pixels. */
export type Scale = ScaleLinear<number, number>;

/** A 2D context scaled to CSS pixels, with what every drawing needs. */
export interface Surface {
  width: number;
  height: number;
  context: CanvasRenderingContext2D;
  palette: Palette;
}

export function useSize(ref: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: Math.round(contentRect.width), height: Math.round(contentRect.height) }),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/** Fills its parent, and is redrawn only when `draw`, its size, the theme or the screen's density changes. */
export function Canvas({ draw }: { draw: (surface: Surface) => void }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const palette = usePalette();
  const density = useDensity();
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context || width === 0) return;
    canvas.width = width * density;
    canvas.height = height * density;
    context.scale(density, density);
    context.font = `10.5px ${FONT_FAMILY}`;
    context.textBaseline = "middle";
    context.lineJoin = "round";
    draw({ context, width, height, palette });
  }, [draw, width, height, palette, density]);
  return <canvas ref={ref} className="fill" aria-hidden />;
}

export type Vertex = [left: number, top: number];

export function trace({ context }: Surface, line: Vertex[]): void {
  context.beginPath();
  for (const vertex of line) context.lineTo(...vertex);
}

export function strokeLine(
  surface: Surface,
  line: Vertex[],
  strokeStyle: string,
  lineWidth: number,
  dash: number[] = [],
): void {
  trace(surface, line);
  surface.context.setLineDash(dash);
  Object.assign(surface.context, { strokeStyle, lineWidth }).stroke();
  surface.context.setLineDash([]);
}

/** A label that stays legible over lines. */
export function drawLabel(
  { context, palette }: Surface,
  text: string,
  left: number,
  top: number,
  colour = palette.muted,
): void {
  context.save();
  context.strokeStyle = palette.panel;
  context.lineWidth = 3;
  context.strokeText(text, left, top);
  context.fillStyle = colour;
  context.fillText(text, left, top);
  context.restore();
}

/** A seat's mark, 9 pixels across, around a point. */
export function drawSeatMark({ context, palette }: Surface, seat: number, left: number, top: number): void {
  const mark = new Path2D(SEAT_MARKS[seat]);
  context.save();
  context.transform(0.75, 0, 0, 0.75, left - 4.5, top - 4.5);
  Object.assign(context, { strokeStyle: palette.panel, lineWidth: 3 }).stroke(mark);
  Object.assign(context, { fillStyle: seatColour(palette, seat) }).fill(mark);
  context.restore();
}

/** Strikes out everything to the right of `from`. */
export function hatch({ context, width, height }: Surface, from: number, strokeStyle: string): void {
  context.save();
  context.beginPath();
  context.rect(from, 0, width - from, height);
  context.clip();
  context.beginPath();
  for (let left = Math.max(0, from) - height; left < width; left += 8) {
    context.moveTo(left, height);
    context.lineTo(left + height, 0);
  }
  Object.assign(context, { strokeStyle, globalAlpha: 0.45 }).stroke();
  context.restore();
}
