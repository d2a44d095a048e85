import { clamp } from "es-toolkit";
import { useRef, type PointerEvent } from "react";
import { useController } from "../../../app/hooks.ts";
import { TAP_SLOP_PX, whileHeld } from "../../../ui/dom.ts";

/** Markers lie over the slider and take its presses. These handlers, for what holds both, let a drag from one scrub. */
export function useMarkerScrub([from, to]: number[]) {
  const { playback } = useController();
  const press = useRef<{ x: number; dragged: boolean }>(null);
  return {
    onPointerDownCapture({ target, clientX }: PointerEvent) {
      press.current = (target as Element).closest("button") && { x: clientX, dragged: false };
    },
    onPointerMoveCapture({ buttons, clientX, currentTarget, pointerId }: PointerEvent) {
      if (buttons === 0) press.current = null;
      if (!press.current) return;
      if (!press.current.dragged) {
        if (Math.abs(clientX - press.current.x) <= TAP_SLOP_PX) return;
        press.current.dragged = true;
        // The marker then gets no click.
        currentTarget.setPointerCapture(pointerId);
        whileHeld(playback.holdScrubber);
      }
      const { left, width } = currentTarget.getBoundingClientRect();
      playback.scrubTo(Math.round(from + clamp((clientX - left) / width, 0, 1) * (to - from)));
    },
  };
}
