import type { Dossier } from "../../engine/analysis/explainer.ts";
import type { Ref } from "../../engine/text/prose.ts";
import { subjectAt, type Run } from "../state/run.ts";
import { Text } from "../ui/Prose.tsx";
import { SeatMark } from "../ui/Seat.tsx";

/** Null while the scan runs, past a failed check, and for a ref that names nothing. */
export function dossierOf(run: Run, tick: number, ref: Ref): Dossier | null {
  const subject = subjectAt(run, tick, "panels");
  return subject.kind === "simulated" && run.replay
    ? run.replay.explainer.inspect(subject.simulation, ref)
    : null;
}

export function DossierLine({ dossier }: { dossier: Dossier }) {
  return (
    <span>
      {dossier.seat !== null && <SeatMark seat={dossier.seat} />} <b>{dossier.title}</b>{" "}
      <span className={dossier.trouble ? "warning" : "muted"}>
        <Text prose={dossier.status} inert />
      </span>
    </span>
  );
}
