import type { Episode } from "./episode.ts";
import { badEdit } from "./errors.ts";

/** One changed decision: `6:T21=route:D`, `4-:Carbon.dispatch=84`, `6-:Alpha=yielder`. */
export interface Edit {
  /** The game's own turn number. */
  turn: number;
  /** From that turn on, and not just for it. */
  lasting: boolean;
  subject: string;
  value: string;
}

const EDIT = /^(\d{1,6})(-?):([\w.]{1,40})=([\w:,+-]{1,240})$/;

export function parseEdit(text: string): Edit {
  const match = EDIT.exec(text.trim());
  if (!match) {
    // A policy's command line may hold a secret.
    const shown = text.replace(/(?<=exec:).+/s, "…").slice(0, 60);
    throw badEdit(
      `${JSON.stringify(shown)} is not an edit. Write TURN:SUBJECT=VALUE, with a dash after the turn to make it last: 6:T21=route:D or 4-:Carbon.dispatch=84.`,
    );
  }
  return { turn: Number(match[1]), lasting: match[2] === "-", subject: match[3], value: match[4] };
}

export const formatEdit = ({ turn, lasting, subject, value }: Edit): string =>
  `${turn}${lasting ? "-" : ""}:${subject}=${value}`;

export const isInForce = (edit: Pick<Edit, "turn" | "lasting">, turn: number): boolean =>
  edit.lasting ? turn >= edit.turn : turn === edit.turn;

/** `Infinity` if there are none. */
export const firstTurnOf = (edits: Edit[]): number =>
  edits.reduce((first, { turn }) => Math.min(first, turn), Infinity);

/** The value of an edit that leaves a seat its decisions, as the episode being edited has them. */
export const AS_RECORDED = "recorded";

/** Follows a decision that a what-if made, wherever it is shown among recorded ones. */
export const WHAT_IF_MARK = " (what-if)";

const TAKEOVER = "policy:";

/** How a what-if lists a user's policy among its edits. It is only a name: no game accepts it as an edit. */
export const takeoverValue = (name: string): string => TAKEOVER + name.replace(/[^\w+]/g, "-");

/** The name in such an edit, or null for any other. */
export const takeoverName = ({ value }: Edit): string | null =>
  value.startsWith(TAKEOVER) ? value.slice(TAKEOVER.length) : null;

/** Those of the texts that are edits. An address or a file may bring others. */
export const parsedEdits = (texts: string[]): Edit[] =>
  texts.filter((text) => EDIT.test(text.trim())).map(parseEdit);

/** What a what-if lists as having made it. */
export const editsOf = ({ whatIf }: Episode): Edit[] => parsedEdits(whatIf ?? []);

/** The edits that made a what-if. Its list comes from the file, so whatever makes no sense is passed over. */
export function earlierEdits<E extends Episode, Resolved>(
  episode: E,
  resolve: (episode: E, edit: Edit) => Resolved,
): Resolved[] {
  return editsOf(episode).flatMap((edit) => {
    try {
      // The policy is not here, but what it decided is.
      return [resolve(episode, takeoverName(edit) === null ? edit : { ...edit, value: AS_RECORDED })];
    } catch {
      return [];
    }
  });
}
