import { FastForward } from "lucide-react";
import type { Inspection } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Drop } from "../../../../engine/core/review.ts";
import { counted, type Ref } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect, useViewOf } from "../../../app/hooks.ts";
import { shownPanel } from "../../../../engine/input/view.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { Text } from "../Prose.tsx";
import { TryButton } from "../TryButton.tsx";
import { useDropAtHand, useLessonDrawing } from "../use-review.ts";
import { EndCard } from "./EndCard.tsx";

/** The line under the board: a question it is waiting on, a jump, how the episode ended, a drop, or the selection. */
export function Prompt() {
  const { stopPicking } = useController();
  const replay = useReplay();
  const picking = useSelect((state) => state.picking);
  const ended = useSelect((state) => state.tick >= replay.ticks);
  const waiting = useSelect((state) => !replay.scanned && !replay.trusts(state.tick));
  const small = useSmallScreen();
  // Over a diagram the chip would cover the board, and beside the inspector it would repeat it.
  const quiet = useSelect(
    (state) => state.drawer !== null || (small ? state.panel !== null : shownPanel(state) === "inspect"),
  );
  const selection = useSelect((state) => (quiet ? null : state.selection));
  const endCard = useSelect((state) => state.endCard);
  const jumped = useSelect((state) => state.jumped);
  const drop = useDropAtHand();
  useLessonDrawing();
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
  if (jumped > 0) {
    return (
      <p className="chip accent-chip" role="status">
        <span>
          <FastForward size={12} className="accent" aria-hidden /> Skipped {counted(jumped, "tick")}: nothing
          moved
        </span>
      </p>
    );
  }
  if (ended && replay.scanned) return !endCard && <EndCard replay={replay} large={false} />;
  if (drop) return <DropChip drop={drop} />;
  return selection && <SelectionChip selection={selection} />;
}

/** What hindsight could still do at this turn, ready to try. */
function DropChip({ drop: { best, size, edits } }: { drop: Drop }) {
  const small = useSmallScreen();

  return (
    <p className="chip accent-chip" data-testid="drop">
      <span>
        {small
          ? `Hindsight: ${best} now, ${best - size} next turn`
          : `Hindsight reaches ${best} from here with ${counted(edits.length, "change")}, and ${best - size} a turn later`}
      </span>
      <TryButton edits={edits}>Try</TryButton>
    </p>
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
