import { InputError } from "./errors.ts";

/** One changed decision: `6:T21=route:D`, `4-:Carbon.dispatch=84`, `6-:Alpha=yielder`. */
export interface Edit {
  /** The game's own turn number. */
  turn: number;
  /** From that turn on, and not just for it. */
  lasting: boolean;
  subject: string;
  value: string;
}

export function parseEdit(text: string): Edit {
  const match = /^(\d{1,6})(-?):([\w.]{1,40})=([\w:,-]{1,40})$/.exec(text.trim());
  if (!match) {
    throw new InputError(
      "bad-edit",
      `${JSON.stringify(text.slice(0, 60))} is not an edit. Write TURN:SUBJECT=VALUE, with a dash after the turn to make it last: 6:T21=route:D or 4-:Carbon.dispatch=84.`,
    );
  }
  return { turn: Number(match[1]), lasting: match[2] === "-", subject: match[3], value: match[4] };
}

export const formatEdit = ({ turn, lasting, subject, value }: Edit): string =>
  `${turn}${lasting ? "-" : ""}:${subject}=${value}`;
