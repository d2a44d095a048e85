import { useLayoutEffect, useRef } from "react";
import { useStore, type State } from "../../../app/state/store.ts";

/** A line at the current tick, across a parent that spans `from` to `to`. It moves without a render. */
export function Playhead({ from, to }: { from: number; to: number }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = ({ tick }: State) => {
      if (!ref.current) return;
      ref.current.style.translate = `${(100 * (tick - from)) / Math.max(1, to - from)}cqw`;
      ref.current.hidden = tick < from || tick > to;
    };
    place(useStore.getState());
    return useStore.subscribe((state, previous) => state.tick === previous.tick || place(state));
  }, [from, to]);
  return <div ref={ref} className="playhead" />;
}
