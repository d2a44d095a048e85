import { useLayoutEffect, useRef, useState, type RefObject } from "react";
import { FONT_FAMILY, type Palette } from "./theme/palette.ts";
import { usePalette } from "./theme/preferences.ts";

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

/** Fills its parent, and is redrawn only when `draw`, its size or the theme changes. */
export function Canvas({ draw }: { draw: (surface: Surface) => void }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const palette = usePalette();
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context || width === 0) return;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `10.5px ${FONT_FAMILY}`;
    context.textBaseline = "middle";
    context.lineJoin = "round";
    draw({ context, width, height, palette });
  }, [draw, width, height, palette]);
  return <canvas ref={ref} className="fill" aria-hidden />;
}
