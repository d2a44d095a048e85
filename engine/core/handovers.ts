/** Whose a seat is at each turn of a what-if, which may have handed it to baselines, policies and replies. */
import { compact, uniq } from "es-toolkit";
import { prose, quote, type Prose } from "../text/prose.ts";
import { AS_RECORDED, editsOf, isInForce, takeoverName, takeoverValue, type Edit } from "./edit.ts";
import { playerOf, type Episode } from "./episode.ts";
import { policyAt, versionAt } from "./provenance.ts";

/** The policy under which a turn is noted if a pasted reply played it. */
export const REPLY = "reply";

/** The edit whose baseline or policy played a turn. Another that is in force may have given way to it, or to a reply. */
function handoverAt(episode: Episode, seat: number, turn: number): Edit | undefined {
  const inForce = editsOf(episode)
    .filter((edit) => edit.subject === episode.seats[seat].alias && isInForce(edit, turn))
    .sort((a, b) => a.turn - b.turn);
  const policy = policyAt(episode, seat, turn);
  // A what-if saved without the mark names no policies.
  if (policy === null) return inForce.slice(-1).find(({ value }) => value !== AS_RECORDED);
  return inForce.findLast(({ value }) => value === policy || value === takeoverValue(policy));
}

export const isHandedOver = (episode: Episode, seat: number, turn: number): boolean =>
  handoverAt(episode, seat, turn) !== undefined;

/** The same, if it was to a user's policy. */
export function takeoverAt(episode: Episode, seat: number, turn: number): Edit | undefined {
  const handover = handoverAt(episode, seat, turn);
  return handover && takeoverName(handover) !== null ? handover : undefined;
}

/** Says so if a what-if gave a seat's turn to a user's policy, which would otherwise pass for the recorded player. */
export function takeoverWords(episode: Episode, seat: number, turn: number): Prose[] {
  const takeover = takeoverAt(episode, seat, turn);
  return takeover
    ? [prose`This what-if hands the seat to the policy ${quote(takeoverName(takeover)!)}.`]
    : [];
}

/** Whether a turn whose source is `llm` was a user's own policy's. The games record any policy as a model. */
export function isUsersPolicy(episode: Episode, seat: number, turn: number): boolean {
  const isPlayed = episode.madeBy === "signalbox" && !episode.whatIf;
  return (
    isPlayed || versionAt(episode, seat, turn) !== undefined || takeoverAt(episode, seat, turn) !== undefined
  );
}

export const isReplyAt = (episode: Episode, seat: number, turn: number): boolean =>
  policyAt(episode, seat, turn) === REPLY && versionAt(episode, seat, turn) === undefined;

/** Whether a turn was still played by whoever played it in the recording. */
export const isOwnTurn = (episode: Episode, seat: number, turn: number): boolean =>
  !isHandedOver(episode, seat, turn) && !isReplyAt(episode, seat, turn);

/** The baseline or policy that a turn was handed to. */
const takerAt = (episode: Episode, seat: number, turn: number): string | null =>
  isHandedOver(episode, seat, turn) ? policyAt(episode, seat, turn) : null;

/** The turn at which to ask who had a seat in the end. Whoever played just the last turn never hands it back. */
export function settledTurn(episode: Episode, seat: number): number {
  let settled = Infinity;
  for (const [turn] of episode.policies[seat].toReversed()) {
    if (handoverAt(episode, seat, turn)?.lasting !== false && !isReplyAt(episode, seat, turn)) break;
    settled = turn - 1;
  }
  return settled;
}

export const finalPolicy = (episode: Episode, seat: number): string | null =>
  policyAt(episode, seat, settledTurn(episode, seat));

/** The same, but an index's label says more, unless a what-if has given the seat to another since. */
export function labelledPolicy(episode: Episode, seat: number): string | null {
  const turn = settledTurn(episode, seat);
  return takerAt(episode, seat, turn) ?? episode.labels?.[seat] ?? policyAt(episode, seat, turn);
}

/** A user's policy that takes a seat for good gives it its own name. */
export function isRenamed(episode: Episode, seat: number): boolean {
  const { alias, name } = episode.seats[seat];
  return editsOf(episode).some(
    ({ lasting, subject, value }) => lasting && subject === alias && value === takeoverValue(name),
  );
}

/** Whose a seat was in the recording. Empty if the file does not tell, or no longer does. */
function recordedPlayer(episode: Episode, seat: number): string {
  if (!isRenamed(episode, seat)) return playerOf(episode.seats[seat]);
  return episode.policies[seat].find(([turn]) => isOwnTurn(episode, seat, turn))?.[1] ?? "";
}

/** The seat's name in the file, unless that is a policy's which did not play this turn. */
export function nameAt(episode: Episode, seat: number, turn: number): string {
  const { alias, name } = episode.seats[seat];
  if (!isRenamed(episode, seat)) return name;
  return takerAt(episode, seat, turn) ?? (recordedPlayer(episode, seat) || alias);
}

/** What to show beside a seat's alias, if anything: its label or its player, after any policy that has replaced them. */
export function shownPlayer(episode: Episode, seat: number, turn = settledTurn(episode, seat)): string {
  const player = episode.labels?.[seat] ?? recordedPlayer(episode, seat);
  return uniq(compact([takerAt(episode, seat, turn), player])).join(", in place of ");
}
