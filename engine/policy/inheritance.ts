/** What a policy that takes over a seat in mid-episode has of the turns before, and what it lacks. */
import { isEqual } from "es-toolkit";
import { firstTurnOf, takeoverName } from "../core/edit.ts";
import { isReplyAt, takeoverAt } from "../core/handovers.ts";
import type { Protocol } from "../core/protocol.ts";
import { policyAt } from "../core/provenance.ts";
import type { Replay } from "../core/replay.ts";
import { attemptsAt, logBefore, type Attempt, type PolicyLog } from "./log.ts";

/** A sentence for each takeover of a what-if that starts with less than the seat's own player had. */
export function takeoverLacks(protocol: Protocol, whatIf: Replay, log?: PolicyLog | null): string[] {
  return whatIf.ownEdits.flatMap((edit) => {
    const { turn, subject } = edit;
    const name = takeoverName(edit);
    if (name === null || turn === whatIf.rules.firstTurn) return [];
    const seat = whatIf.episode.seats.findIndex(({ alias }) => alias === subject);
    const start = `${name} starts ${subject}'s turn ${turn} with an empty memory`;
    if (!protocol.keepsNotes || isFreshAt(whatIf, seat, turn - 1)) return `${start}.`;
    const notes =
      log && attemptsAt(log, turn - 1, seat).length > 0
        ? ", and the notes that the policy log has from the turn before"
        : " and no notes, since no policy log has the turn before";
    return `${start}${notes}.`;
  });
}

/** Whether a policy or a reply played a turn in the making of this what-if, and so left its own notes. */
function isFreshAt({ episode, ownEdits }: Replay, seat: number, turn: number): boolean {
  const takeover = takeoverAt(episode, seat, turn);
  return isReplyAt(episode, seat, turn) || ownEdits.some((edit) => isEqual(edit, takeover));
}

/** What its parent's log still says of a what-if: the turns before the first change. */
export function inheritedAttempts(whatIf: Replay, log?: PolicyLog | null): Attempt[] {
  const attempts = log ? logBefore(log, firstTurnOf(whatIf.ownEdits)).attempts : [];
  // A reply that changes nothing is no edit, and yet it has taken that turn.
  return attempts.filter(({ seat, turn, policy }) => policyAt(whatIf.episode, seat, turn) === policy);
}
