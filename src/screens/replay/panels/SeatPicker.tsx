import { useState } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useStore } from "../../../app/state/store.ts";
import { SeatMark } from "../../../ui/Seat.tsx";

/** The last seat chosen. Most users have one seat, and want it in every panel. */
let usualSeat = 0;

/** The seat that a panel is about: the user's choice, until they select something of another seat's. */
export function useSeat(replay: Replay): [number, (seat: number) => void] {
  const selection = useStore((state) => state.selection);
  const [choice, setChoice] = useState<{ seat: number; selection: string | null }>();
  const choose = (seat: number) => setChoice({ seat: (usualSeat = seat), selection });
  if (choice?.selection !== selection) {
    const owner = selection && replay.explainer.inspect(replay.cursor().simulation, selection)?.seat;
    const seat = typeof owner === "number" ? owner : (choice?.seat ?? usualSeat);
    setChoice({ seat, selection });
    return [seat, choose];
  }
  return [choice.seat, choose];
}

interface SeatPickerProps {
  replay: Replay;
  seat: number;
  onChange: (seat: number) => void;
  /** A word under each seat's name. */
  notes?: React.ReactNode[];
}

export function SeatPicker({ replay, seat, onChange, notes }: SeatPickerProps) {
  return (
    <div className="segmented seat-picker" role="group" aria-label="Seat">
      {replay.episode.seats.map(({ alias }, index) => (
        <button key={index} aria-pressed={index === seat} onClick={() => onChange(index)}>
          <span className="row tight">
            <SeatMark seat={index} /> {alias}
          </span>
          {notes && <small>{notes[index]}</small>}
        </button>
      ))}
    </div>
  );
}
