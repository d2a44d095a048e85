import { boundsText } from "../../analysis/interval.ts";
import { percent } from "../../text/phrases.ts";
import { counted } from "../../text/prose.ts";
import { FEWEST_SEEDS, type Habit, type PlayerReview } from "./player-review.ts";

/** "It would have changed 31 decisions, in 24 of 60 episodes. It gains in 20 and loses in 2." */
export function habitText({ count, episodes, gains }: Habit): string {
  const [better, worse] = [1, -1].map((sign) => gains.filter((gain) => Math.sign(gain) === sign).length);
  const changed = `${counted(count, "decision")}, in ${episodes} of ${counted(gains.length, "episode")}`;
  return `It would have changed ${changed}. It gains in ${better} and loses in ${worse || "none"}.`;
}

export const choiceText = ({ seeds }: PlayerReview, best: NonNullable<PlayerReview["best"]>): string =>
  `Chosen on ${seeds - best.seeds} seeds and measured on the other ${best.seeds}. The 95% interval is ${boundsText(best.gain)}.`;

/** Why there is no combination to offer. */
export function noBestText({ seeds, tactics, atMost, unit }: PlayerReview): string {
  if (seeds < FEWEST_SEEDS)
    return `Too few episodes to tell what would help: that takes ${FEWEST_SEEDS} seeds or more, and these have ${seeds}.`;
  if (tactics.length > 0) return "Half of these episodes are too few to confirm a combination of tactics.";
  const doubt = atMost ? ` More episodes might show a gain, of ${atMost.toFixed(1)} ${unit} at most.` : "";
  return `No tactic measurably helps this player in these episodes.${doubt}`;
}

export const MINOR_TACTICS =
  "These rules of the prompt gain too little alone to be told from chance. Here is an episode in which each helped.";

/** Empty if the player lost no turn. */
export const lostTurnsText = ({ fallbackShare }: PlayerReview): string =>
  fallbackShare > 0
    ? `The game's fallback played ${percent(fallbackShare)} of this player's turns, for want of a usable reply. No tactic can help in those.`
    : "";

export const hasAdvice = ({ best, tactics }: PlayerReview): boolean => best !== null || tactics.length > 0;

export const OBEDIENCE =
  "These gains are from following the rules exactly. To see whether a model obeys them, play the new prompt and compare.";
