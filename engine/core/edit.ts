import type { Episode } from "./episode.ts";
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

export const isInForce = (edit: Pick<Edit, "turn" | "lasting">, turn: number): boolean =>
  edit.lasting ? turn >= edit.turn : turn === edit.turn;

/** The value of an edit that leaves a seat its decisions, as the episode being edited has them. */
export const AS_RECORDED = "recorded";

/** Follows a decision that a what-if made, wherever it is shown among recorded ones. */
export const WHAT_IF_MARK = " (what-if)";

/** The edits that made a what-if. Its list comes from the file, so whatever makes no sense is passed over. */
export function earlierEdits<E extends Episode, Resolved>(
  episode: E,
  resolve: (episode: E, edit: Edit) => Resolved,
): Resolved[] {
  return (episode.whatIf ?? []).flatMap((text) => {
    try {
      return [resolve(episode, parseEdit(text))];
    } catch {
      return [];
    }
  });
}
