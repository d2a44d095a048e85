import { scaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { useEffect, useMemo, type RefObject } from "react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { clockEnd } from "../../../app/replay/state.ts";
import { FEWEST_TICKS_SHOWN } from "../../../app/replay/tick-range.ts";
import { scrollsTheHost, TAP_SLOP_PX } from "../../../ui/dom.ts";

/** One pointer on the scrubber scrubs. Anything else zooms or pans. */
const isGesture = (event: MouseEvent & { touches?: TouchList }) =>
  !event.button &&
  !scrollsTheHost(event) &&
  (event.type === "wheel" ||
    event.touches?.length === 2 ||
    !(event.target as Element).closest("input, button"));

/**
 * The scale from ticks to pixels across `host`. Wheel, drag and pinch change the range, which the timeline
 * and all diagrams share, and the range, however it changes, is fed back to them.
 */
export function useTickScale(host: RefObject<HTMLDivElement | null>, width: number) {
  const controller = useController();
  const end = Math.max(1, useSelect(clockEnd));
  const [from, to] = useSelect((state) => state.range) ?? [0, end];
  useEffect(() => {
    if (!host.current || width === 0) return;
    const element = select(host.current);
    const whole = scaleLinear([0, end], [0, width]);
    const behaviour = zoom<HTMLDivElement, unknown>()
      .filter(isGesture)
      .scaleExtent([1, Math.max(1, end / FEWEST_TICKS_SHOWN)])
      .translateExtent([
        [0, -Infinity],
        [width, Infinity],
      ])
      .clickDistance(TAP_SLOP_PX)
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLDivElement, unknown>) => {
        const [from, to] = transform.rescaleX(whole).domain();
        if (sourceEvent) controller.tickRange.zoomTo(transform.k > 1 ? [Math.max(0, from), to] : null);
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
  return useMemo(() => scaleLinear([from, to], [0, width]), [from, to, width]);
}
