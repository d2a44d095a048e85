import type { Edit } from "../core/edit.ts";
import type { Replay } from "../core/replay.ts";
import type { Prose } from "../text/prose.ts";
import { LONGEST_REPLY } from "./contract.ts";
import { tooLong } from "./failures.ts";
import type { Protocol } from "../core/protocol.ts";

export interface TriedReply {
  /** Why the attempt fails, or null if the game takes the reply. */
  failure: string | null;
  /** What the game does not take as given. */
  rejections: Prose[];
  /** What it changes from the episode's own decision. */
  edits: Edit[];
}

/** What the game would make of another reply at a turn. Throws `InputError` for a turn that cannot be changed. */
export function tryReply(
  protocol: Protocol,
  replay: Replay,
  seat: number,
  turn: number,
  text: string,
): TriedReply {
  replay.checkCanForkAt(turn);
  const failed = (failure: string) => ({ failure, rejections: [], edits: [] });
  if (text.length > LONGEST_REPLY) return failed(tooLong.detail);
  const simulation = replay.cursor().seek(replay.turnStart(turn));
  const reading = protocol.read(simulation, seat, turn, text);
  if (!reading) return failed(protocol.unreadable);
  const edits = protocol.editsFor(replay.episode, seat, turn, reading.decision);
  return { failure: null, rejections: reading.rejections, edits };
}
