import type { Ref } from "../../../../engine/text/prose.ts";
import type { Run } from "../../../app/state/run.ts";
import { useStore, type State } from "../../../app/state/store.ts";
import { InspectionLine, inspectionOf } from "./InspectionLine.tsx";

/** What the pointer is over, and where it is in CSS pixels from the board's corner. */
export interface Pointed {
  ref: Ref;
  x: number;
  y: number;
}

export function Tooltip({ pointed, runOf }: { pointed: Pointed; runOf: (state: State) => Run | null }) {
  const run = useStore(runOf);
  const tick = useStore((state) => state.panelTick);
  const inspection = run && inspectionOf(run, tick, pointed.ref);
  if (!inspection) return null;
  return (
    <div
      className="tooltip chip"
      style={{ "--x": `${pointed.x}px`, "--y": `${pointed.y}px` } as React.CSSProperties}
    >
      <InspectionLine inspection={inspection} />
    </div>
  );
}
