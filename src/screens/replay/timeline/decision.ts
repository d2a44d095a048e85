import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral } from "../../../../engine/text/prose.ts";

/** A flag on the timeline. It flies towards the middle, so that it stays in view. */
export interface Flag {
  /** In pixels across the timeline. */
  left: number;
  fliesLeft: boolean;
  text: string;
}

/** When the episode was decided: from when the winner led, or by when a team could do no better. */
export function decisionOf(replay: Replay, turns: TurnOutlook[]) {
  const { lines, lead } = replay.explainer.dashboard.graph();
  if (lead)
    return {
      tick: lead.since,
      text: `${replay.episode.seats[lead.seat].alias} leads from tick ${numeral(lead.since)}`,
    };
  const result = lines[0].at(-1)!;
  // The ceiling proves it, which a search that found nothing would not.
  const decided = turns.find(({ ceiling }) => ceiling === result);
  if (!decided || turns[0].best === result) return null;
  return { tick: replay.turnStart(decided.turn), text: `Decided by turn ${decided.turn}` };
}
