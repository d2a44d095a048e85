/**
 * The one rule for combining edits, which the page, links and the command all follow. Where two overlap, the later
 * has the last word. So a change of one turn sits on top of a lasting one, which carries on after it.
 */
import { formatEdit, type Edit } from "./edit.ts";
import { badEdit } from "./errors.ts";

/** Whether `later` leaves nothing of `earlier`. Both are in their usual spelling. */
const hides = (later: Edit, earlier: Edit): boolean =>
  later.turn === earlier.turn && later.subject === earlier.subject && (later.lasting || !earlier.lasting);

/** A what-if's edits once more have been made to it, each in place of any that it hides. */
export const withEdits = (earlier: Edit[], added: Edit[]): Edit[] => [
  ...earlier.filter((edit) => !added.some((later) => hides(later, edit))),
  ...added,
];

/** Of edits that are given together, none may be lost. */
export function refuseClashes(edits: Edit[]): void {
  const byDecision = new Map<string, Edit>();
  for (const edit of edits) {
    const decision = `${edit.turn}:${edit.subject}`;
    const earlier = byDecision.get(decision);
    if (earlier && hides(edit, earlier) && formatEdit(earlier) !== formatEdit(edit)) {
      const or = edit.lasting === earlier.lasting ? "" : ", or give the lasting one first";
      throw badEdit(
        `${formatEdit(earlier)} and ${formatEdit(edit)} both change ${edit.subject} at turn ${edit.turn}. Keep one of them${or}.`,
      );
    }
    byDecision.set(decision, edit);
  }
}
