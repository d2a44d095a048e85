import type { Ref } from "../../engine/text/prose.ts";
import type { Run } from "../state/run.ts";
import { useStore, type State } from "../state/store.ts";
import { DossierLine, dossierOf } from "./DossierLine.tsx";

/** What the pointer is over, and where it is in CSS pixels from the board's corner. */
export interface Pointed {
  ref: Ref;
  x: number;
  y: number;
}

export function Tooltip({ pointed, runOf }: { pointed: Pointed; runOf: (state: State) => Run | null }) {
  const run = useStore(runOf);
  const tick = useStore((state) => state.panelTick);
  const dossier = run && dossierOf(run, tick, pointed.ref);
  if (!dossier) return null;
  return (
    <div
      className="tooltip chip"
      style={{ "--x": `${pointed.x}px`, "--y": `${pointed.y}px` } as React.CSSProperties}
    >
      <DossierLine dossier={dossier} />
    </div>
  );
}
