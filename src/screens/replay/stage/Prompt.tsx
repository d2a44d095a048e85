import { SEAT_COUNT } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { listOf, plainText } from "../../../../engine/text/prose.ts";
import { useRun } from "../../../app/state/hooks.ts";
import { lastTickOf } from "../../../app/state/run.ts";
import { setState, useStore } from "../../../app/state/store.ts";
import { shownPanel } from "../../../app/state/view.ts";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { Quoted } from "../../../ui/Prose.tsx";
import { InspectionLine, inspectionOf } from "./InspectionLine.tsx";

/** The line under the board: a question it is waiting on, how the episode ended, or the selection. */
export function Prompt() {
  const run = useRun();
  const picking = useStore((state) => state.picking);
  const ended = useStore((state) => state.tick >= lastTickOf(run));
  const waiting = useStore((state) => !run.replay && state.tick > run.timeline.trustedThrough);
  const small = useSmallScreen();
  const inspected = useStore((state) =>
    small ? Boolean(state.panel ?? state.drawer) : shownPanel(state) === "inspect",
  );
  const selection = useStore((state) => (inspected ? null : state.selection));
  if (picking) {
    return (
      <p className="chip accent-chip" role="status">
        <span>{picking.prompt}</span>
        <button className="link" onClick={() => setState({ picking: null })}>
          Cancel
        </button>
      </p>
    );
  }
  if (waiting) return <p className="chip muted">Checking the episode up to this tick…</p>;
  if (ended && run.replay) return <EndCard replay={run.replay} />;
  return selection && <SelectionChip selection={selection} />;
}

function EndCard({ replay: { result, episode, status } }: { replay: Replay }) {
  if (!result) return null;
  const winners = episode.seats.filter((_, seat) => result.wins[seat]).map(({ alias }) => alias);
  const who = winners.length === SEAT_COUNT ? "Every seat" : plainText(listOf(winners)) || "No seat";
  return (
    <button className="chip" data-testid="ending" onClick={() => setState({ panel: "summary" })}>
      <span>
        <b>
          {status === "diverged" && "As recorded: "}
          {who} won.
        </b>{" "}
        <span className="muted">
          <Quoted text={result.ending} />
        </span>
      </span>
    </button>
  );
}

function SelectionChip({ selection }: { selection: string }) {
  const tick = useStore((state) => state.panelTick);
  const inspection = inspectionOf(useRun(), tick, selection);
  if (!inspection) return null;
  return (
    <button className="chip" onClick={() => setState({ panel: "inspect" })}>
      <InspectionLine inspection={inspection} />
      <span className="accent">{inspection.why ? "Why?" : "Inspect"}</span>
    </button>
  );
}
