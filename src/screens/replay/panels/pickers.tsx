import { ChevronLeft, ChevronRight } from "lucide-react";
import { useMemo } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { yourSeat, type State } from "../../../app/replay/state.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { SeatLabel } from "../../../ui/labels.tsx";

/** The turn that the playhead is in. */
export const useTurn = (replay: Replay): number => useSelect((state) => replay.turnAt(state.panelTick));

const loggedSeat = ({ logs, base }: State) => logs.get(base)?.attempts.at(0)?.seat;

/** The seat that the Turn panel and the editor are about: the one chosen there, or else the selection's, or the user's. */
export function useSeat(): number {
  const controller = useController();
  const selection = useSelect((state) => state.selection);
  const owner = useMemo(() => controller.seatOf(selection), [controller, selection]);
  return useSelect((state) => state.turnSeat ?? owner ?? yourSeat(state) ?? loggedSeat(state) ?? 0);
}

export function TurnStepper({ replay }: { replay: Replay }) {
  const { seek } = useController().playback;
  const turn = useTurn(replay);
  const startOf = (which: number) => replay.turnStart(which);
  return (
    <div className="row tight">
      <h2 className="headline">Turn {turn}</h2>
      <span className="muted grow">
        &nbsp;ticks {startOf(turn)}–{Math.min(startOf(turn + 1), replay.ticks)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous turn"
        disabled={startOf(turn) === 0}
        onClick={() => seek(startOf(turn - 1))}
      />
      <IconButton
        icon={ChevronRight}
        label="Next turn"
        disabled={startOf(turn + 1) >= replay.ticks}
        onClick={() => seek(startOf(turn + 1))}
      />
    </div>
  );
}

/** `notes` has a word to go under each seat's name. */
export function SeatPicker({ replay, notes }: { replay: Replay; notes?: React.ReactNode[] }) {
  const { choose } = useController();
  const seat = useSeat();
  return (
    <div className="segmented seat-picker" role="group" aria-label="Seat">
      {replay.episode.seats.map(({ alias }, index) => (
        <button key={index} aria-pressed={index === seat} onClick={() => choose({ turnSeat: index })}>
          <SeatLabel seat={index}>{alias}</SeatLabel>
          {notes && <small>{notes[index]}</small>}
        </button>
      ))}
    </div>
  );
}
