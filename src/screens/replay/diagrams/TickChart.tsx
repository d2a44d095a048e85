import { compact } from "es-toolkit";
import { useCallback, useRef, useState, type PointerEvent } from "react";
import { numeral, type Ref } from "../../../../engine/text/prose.ts";
import { useController } from "../../../app/hooks.ts";
import { Axis, type AxisMark } from "../../../ui/charts.tsx";
import { Canvas, useSize, type Scale, type Surface } from "../../../ui/Canvas.tsx";
import { GESTURE_TOUCH_ACTION } from "../../../ui/dom.ts";
import { Playhead } from "../timeline/Playhead.tsx";
import { useTickScale } from "../timeline/zoom.ts";

const AXIS_PIXELS = 18;

/** The part of a chart above its axis, with the scale from ticks to pixels. */
export interface Plot extends Surface {
  x: Scale;
}

/** A point on a chart: `depth` runs from 0 at the top to 1 at the axis, and the scales are per pixel. */
export interface ChartPoint {
  tick: number;
  depth: number;
  ticksPerPixel: number;
  height: number;
}

type Offset = Pick<MouseEvent, "offsetX" | "offsetY">;

interface TickChartProps {
  label: string;
  draw: (plot: Plot) => void;
  /** The labels down the side of a plot of that height. */
  marks: (height: number) => AxisMark[];
  /** What is at a point, to be named on hover and selected on a click. */
  probe: (point: ChartPoint) => { ref: Ref | null; text: string };
}

/** A chart over the timeline's ticks. All share one playhead and one zoom, and a click seeks. */
export function TickChart({ label, draw, marks, probe }: TickChartProps) {
  const controller = useController();
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const x = useTickScale(host, width);
  const [from, to] = x.domain();
  const [pointer, setPointer] = useState<Offset | null>(null);

  const drawAll = useCallback(
    (surface: Surface) => {
      drawAxis(surface, x);
      draw({ ...surface, height: surface.height - AXIS_PIXELS, x });
    },
    [draw, x],
  );

  const probeAt = ({ offsetX, offsetY }: Offset) => {
    const plotHeight = height - AXIS_PIXELS;
    const tick = x.invert(offsetX);
    const found = probe({
      tick,
      depth: offsetY / plotHeight,
      ticksPerPixel: (to - from) / width,
      height: plotHeight,
    });
    return { ...found, tick: Math.round(tick), left: offsetX };
  };
  const hover = ({ nativeEvent: { offsetX, offsetY } }: PointerEvent) => {
    setPointer({ offsetX, offsetY });
    controller.hover(probeAt({ offsetX, offsetY }).ref);
  };
  const leave = ({ pointerType }: PointerEvent) => {
    // A finger leaves as it lifts, so its tip stays to be read.
    if (pointerType !== "touch") setPointer(null);
    controller.hover(null);
  };
  const tip = pointer && probeAt(pointer);

  return (
    <div
      ref={host}
      className="tick-chart"
      style={{ touchAction: GESTURE_TOUCH_ACTION }}
      role="img"
      aria-label={label}
      onPointerMove={hover}
      onPointerDown={hover}
      onPointerLeave={leave}
      onClick={(event) => controller.goTo(probeAt(event.nativeEvent))}
    >
      <Canvas draw={drawAll} />
      <Axis marks={[{ top: height - AXIS_PIXELS / 2, text: "Tick" }, ...marks(height - AXIS_PIXELS)]} />
      <Playhead from={from} to={to} />
      {tip && (
        <p className="chip chart-tip" style={{ left: tip.left, translate: `${(-100 * tip.left) / width}%` }}>
          {compact([`Tick ${tip.tick}`, tip.text])
            .join(" · ")
            .split(/(?<=· )/)
            .map((part, index) => (
              <span key={index}>{part}</span>
            ))}
        </p>
      )}
    </div>
  );
}

function drawAxis({ context, palette, width, height }: Surface, x: Scale): void {
  for (const tick of x.ticks(width / 90).filter(Number.isInteger)) {
    const left = Math.round(x(tick));
    context.fillStyle = palette.line;
    context.fillRect(left, height - AXIS_PIXELS, 1, 12);
    context.fillStyle = palette.muted;
    if (left < width - 36) context.fillText(numeral(tick), left + 4, height - 9);
  }
  context.fillStyle = palette.line;
  context.fillRect(0, height - AXIS_PIXELS, width, 1);
}
