import { clamp } from "es-toolkit";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { useController } from "../../../app/hooks.ts";
import type { State } from "../../../app/replay/state.ts";

/** A line at the current tick, across a container that spans `from` to `to`. It moves without a render. */
export function Playhead({ from, to, children }: { from: number; to: number; children?: ReactNode }) {
  const controller = useController();
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = ({ tick }: State) => {
      if (!ref.current) return;
      const share = (tick - from) / Math.max(1, to - from);
      ref.current.style.translate = `${100 * clamp(share, 0, 1)}cqw`;
      ref.current.toggleAttribute("data-outside", share < 0 || share > 1);
    };
    place(controller.state);
    return controller.subscribe((state, previous) => state.tick === previous.tick || place(state));
  }, [controller, from, to]);
  return (
    <div ref={ref} className="playhead">
      {children}
    </div>
  );
}
