import { SEAT_COUNT } from "../../../../engine/core/episode.ts";
import type { Inspection } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { listOf, plainText, type Ref } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect, useViewOf } from "../../../app/hooks.ts";
import { shownPanel } from "../../../app/view.ts";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { Text } from "../Prose.tsx";

/** The line under the board: a question it is waiting on, how the episode ended, or the selection. */
export function Prompt() {
  const { stopPicking } = useController();
  const replay = useReplay();
  const picking = useSelect((state) => state.picking);
  const ended = useSelect((state) => state.tick >= replay.ticks);
  const waiting = useSelect((state) => !replay.scanned && !replay.trusts(state.tick));
  const small = useSmallScreen();
  const inspected = useSelect((state) =>
    small ? Boolean(state.panel ?? state.drawer) : shownPanel(state) === "inspect",
  );
  const selection = useSelect((state) => (inspected ? null : state.selection));
  if (picking) {
    return (
      <p className="chip accent-chip" role="status">
        <span>{picking.prompt}</span>
        <button className="link" onClick={stopPicking}>
          Cancel
        </button>
      </p>
    );
  }
  if (waiting) return <p className="chip muted">Checking the episode up to this tick…</p>;
  if (ended && replay.scanned) return <EndCard replay={replay} />;
  return selection && <SelectionChip selection={selection} />;
}

function EndCard({ replay: { result, episode, diverged } }: { replay: Replay }) {
  const { showPanel } = useController();
  if (!result) return null;
  const winners = episode.seats.filter((_, seat) => result.wins[seat]).map(({ alias }) => alias);
  const who = winners.length === SEAT_COUNT ? "Every seat" : plainText(listOf(winners)) || "No seat";
  return (
    <button className="chip" data-testid="ending" onClick={() => showPanel("summary")}>
      <span>
        <b>
          {diverged && "As recorded: "}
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
  const { showPanel } = useController();
  const inspection = useInspection(useReplay(), selection);
  if (!inspection) return null;
  return (
    <button className="chip" onClick={() => showPanel("inspect")}>
      <InspectionLine inspection={inspection} />
      <span className="accent">{inspection.why ? "Why?" : "Inspect"}</span>
    </button>
  );
}

/** Null while the scan runs, past a failed check, and for a ref that names nothing. */
export function useInspection(replay: Replay, ref: Ref): Inspection | null {
  const view = useViewOf(replay);
  return view.kind === "simulated" && replay.scanned ? replay.explainer.inspect(view.simulation, ref) : null;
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
