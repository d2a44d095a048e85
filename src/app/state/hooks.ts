import type { Simulation } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { subjectAt, type Run } from "./run.ts";
import { focusedRun, useStore } from "./store.ts";

/** The timeline that the panels describe. For components of the replay screen only. */
export function useRun(): Run {
  const run = useStore(focusedRun);
  if (!run) throw new Error("No replay is open.");
  return run;
}

/** For components that are mounted only once the scan has ended. */
export function useReplay(): Replay {
  const { replay } = useRun();
  if (!replay) throw new Error("The replay is still being scanned.");
  return replay;
}

/** The state that the panels describe, or null past a failed check. Read it while rendering, and keep nothing. */
export function useSimulation(): Simulation | null {
  const subject = subjectAt(
    useRun(),
    useStore((state) => state.panelTick),
    "panels",
  );
  return subject.kind === "simulated" ? subject.simulation : null;
}
