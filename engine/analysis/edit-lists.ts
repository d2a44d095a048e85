import type { Episode } from "../core/episode.ts";
import { InputError } from "../core/errors.ts";
import { formatEdit, parseEdit, type Edit } from "../core/edit.ts";

/** Follows a decision that a what-if made, wherever it is shown among recorded ones. */
export const WHAT_IF_MARK = " (what-if)";

/** Names the decision that an edit changes, given the edit in its usual spelling. */
const decisionOf = ({ turn, subject }: Edit): string => `${turn}:${subject}`;

/** Of two different edits to one decision, only one could apply. They must be in their usual spelling. */
export function refuseClashes(edits: Edit[]): void {
  const seen = new Map<string, string>();
  for (const edit of edits) {
    const [text, earlier] = [formatEdit(edit), seen.get(decisionOf(edit))];
    if (earlier && earlier !== text) {
      throw new InputError(
        "bad-edit",
        `${earlier} and ${text} both change ${edit.subject} at turn ${edit.turn}. Keep one of them.`,
      );
    }
    seen.set(decisionOf(edit), text);
  }
}

/** The changes that made a what-if. Its list comes from the file, so whatever makes no sense is passed over. */
export function changesBehind<E extends Episode, Change>(
  episode: E,
  resolve: (episode: E, edit: Edit) => Change,
): Change[] {
  return (episode.whatIf ?? []).flatMap((text) => {
    try {
      return [resolve(episode, parseEdit(text))];
    } catch {
      return [];
    }
  });
}
