import type { ReactNode } from "react";
import { signed } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { SEAT_MARKS } from "./theme/palette.ts";

export function SeatMark({ seat }: { seat: number }) {
  return (
    <svg className="seat-mark" viewBox="0 0 12 12" aria-hidden>
      <path d={SEAT_MARKS[seat]} fill={`var(--seat${seat})`} />
    </svg>
  );
}

export const SeatLabel = ({ seat, children }: { seat: number; children: ReactNode }) => (
  <span className="row tight">
    <SeatMark seat={seat} /> {children}
  </span>
);

/** Text from a replay. Isolated, so that its direction cannot disturb the words around it. */
export function Quoted({ text }: { text: string }) {
  return <bdi className="quoted">{terminalText(text)}</bdi>;
}

/** The same on one line, cut short if need be. */
export const Clipped = ({ text, className = "" }: { text: string; className?: string }) => (
  <span className={`clipped ${className}`}>
    <Quoted text={text} />
  </span>
);

/** What a program wrote, line for line. */
export const Verbatim = ({ lines }: { lines: string[] }) => (
  <div className="verbatim" tabIndex={0}>
    {lines.map((line, index) => (
      <p key={index}>
        <Quoted text={line} />
      </p>
    ))}
  </div>
);

/** A message that is written for a terminal too, where a command stands between backticks. */
export function Message({ text }: { text: string }) {
  const parts = terminalText(text).split(/`([^`]+)`/);
  return (
    <bdi className="quoted">
      {parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </bdi>
  );
}

/** A signed difference, green where it is a gain. `better` is the sign of a gain, or 0 if neither is. */
export function Delta({ value, better = 1 }: { value: number; better?: number }) {
  const tone = value * better > 0 ? "good" : value * better < 0 ? "severe" : "muted";
  return <span className={tone}>{value === 0 ? "±0" : signed(value)}</span>;
}
