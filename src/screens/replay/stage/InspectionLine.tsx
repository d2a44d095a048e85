import type { Inspection } from "../../../../engine/core/explainer.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import { subjectAt, type Run } from "../../../app/state/run.ts";
import { Text } from "../../../ui/Prose.tsx";
import { SeatMark } from "../../../ui/Seat.tsx";

/** Null while the scan runs, past a failed check, and for a ref that names nothing. */
export function inspectionOf(run: Run, tick: number, ref: Ref): Inspection | null {
  const subject = subjectAt(run, tick, "panels");
  return subject.kind === "simulated" && run.replay
    ? run.replay.explainer.inspect(subject.simulation, ref)
    : null;
}

export function InspectionLine({ inspection }: { inspection: Inspection }) {
  return (
    <span>
      {inspection.seat !== null && <SeatMark seat={inspection.seat} />} <b>{inspection.title}</b>{" "}
      <span className={inspection.trouble ? "warning" : "muted"}>
        <Text prose={inspection.status} inert />
      </span>
    </span>
  );
}
