import { SEAT_MARKS } from "./theme/palette.ts";

export function SeatMark({ seat }: { seat: number }) {
  return (
    <svg className="seat-mark" viewBox="0 0 12 12" aria-hidden>
      <path d={SEAT_MARKS[seat]} fill={`var(--seat${seat})`} />
    </svg>
  );
}
