import { scaleLinear, type ScaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { useCallback, useEffect, useMemo, useRef, useState, type MouseEvent } from "react";
import type { Ref } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { FEWEST_TICKS_SHOWN } from "../../../app/replay/controller.ts";
import { clockEnd } from "../../../app/replay/state.ts";
import { Canvas, useSize, type Surface } from "../../../ui/Canvas.tsx";
import { Playhead } from "../timeline/Scrubber.tsx";

const AXIS_PIXELS = 18;

/** The part of a chart above its axis, with the scale from ticks to pixels. */
export interface Plot extends Surface {
  x: ScaleLinear<number, number>;
}

/** A point on a chart: `depth` runs from 0 at the top to 1 at the axis, and the scales are per pixel. */
export interface ChartPoint {
  tick: number;
  depth: number;
  ticksPerPixel: number;
  height: number;
}

interface TickChartProps {
  label: string;
  draw: (plot: Plot) => void;
  /** What is at a point, to be named on hover and selected on a click. It gives a `tick` if it speaks of another. */
  probe: (point: ChartPoint) => { ref: Ref | null; text: string; tick?: number };
}

/** A chart over the timeline's ticks. All share one playhead and one zoom, and a click seeks. */
export function TickChart({ label, draw, probe }: TickChartProps) {
  const controller = useController();
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const end = Math.max(1, useSelect(clockEnd));
  const [from, to] = useSelect((state) => state.range) ?? [0, end];
  const x = useMemo(() => scaleLinear([from, to], [0, width]), [from, to, width]);
  const [tip, setTip] = useState<{ left: number; text: string } | null>(null);
  useZoom(host, width, end);

  const drawAll = useCallback(
    (surface: Surface) => {
      drawAxis(surface, x);
      draw({ ...surface, height: surface.height - AXIS_PIXELS, x });
    },
    [draw, x],
  );

  const probeAt = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent) => {
    const plotHeight = height - AXIS_PIXELS;
    const tick = x.invert(offsetX);
    const found = probe({
      tick,
      depth: offsetY / plotHeight,
      ticksPerPixel: (to - from) / width,
      height: plotHeight,
    });
    return { ...found, tick: found.tick ?? Math.round(tick), left: offsetX };
  };
  const hover = (event: MouseEvent | null) => {
    const found = event && probeAt(event);
    setTip(
      found && { left: found.left, text: [`Tick ${found.tick}`, found.text].filter(Boolean).join(" · ") },
    );
    controller.hover(found?.ref ?? null);
  };

  return (
    <div
      ref={host}
      className="tick-chart"
      role="img"
      aria-label={label}
      onMouseMove={hover}
      onMouseLeave={() => hover(null)}
      onClick={(event) => controller.goTo(probeAt(event))}
    >
      <Canvas draw={drawAll} />
      <Playhead from={from} to={to} />
      {tip && (
        <p className="chip chart-tip" style={{ left: tip.left, translate: `${(-100 * tip.left) / width}%` }}>
          {tip.text}
        </p>
      )}
    </div>
  );
}

/** Wheel, drag and pinch change the range, and the range, however it changes, is fed back to them. */
function useZoom(host: React.RefObject<HTMLDivElement | null>, width: number, end: number): void {
  const controller = useController();
  useEffect(() => {
    if (!host.current || width === 0) return;
    const element = select(host.current);
    const whole = scaleLinear([0, end], [0, width]);
    const behaviour = zoom<HTMLDivElement, unknown>()
      .scaleExtent([1, Math.max(1, end / FEWEST_TICKS_SHOWN)])
      .translateExtent([
        [0, -Infinity],
        [width, Infinity],
      ])
      .clickDistance(4)
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLDivElement, unknown>) => {
        const [from, to] = transform.rescaleX(whole).domain();
        if (sourceEvent) controller.zoomTo(transform.k > 1 ? [from, to] : null);
      });
    const adopt = (range: [number, number] | null) => {
      const [from, to] = range ?? [0, end];
      // Set directly, since `behaviour.transform` would interrupt the gesture that caused this.
      element.property("__zoom", zoomIdentity.scale(end / (to - from)).translate(-whole(from), 0));
    };
    element.call(behaviour).on("dblclick.zoom", null);
    adopt(controller.state.range);
    const stop = controller.subscribe(
      (state, previous) => state.range === previous.range || adopt(state.range),
    );
    return () => {
      stop();
      element.on(".zoom", null);
    };
  }, [controller, host, width, end]);
}

function drawAxis({ context, palette, width, height }: Surface, x: Plot["x"]): void {
  for (const tick of x.ticks(width / 90).filter(Number.isInteger)) {
    const left = Math.round(x(tick));
    context.fillStyle = palette.line;
    context.fillRect(left, height - AXIS_PIXELS, 1, 12);
    context.fillStyle = palette.muted;
    if (left < width - 36) context.fillText(String(tick), left + 4, height - 9);
  }
  context.fillStyle = palette.line;
  context.fillRect(0, height - AXIS_PIXELS, width, 1);
}

/** A label that stays legible over lines. */
export function drawLabel({ context, palette }: Surface, text: string, left: number, top: number): void {
  context.save();
  context.strokeStyle = palette.panel;
  context.lineWidth = 4;
  context.strokeText(text, left, top);
  context.fillStyle = palette.muted;
  context.fillText(text, left, top);
  context.restore();
}
