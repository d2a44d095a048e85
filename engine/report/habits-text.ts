import { percent } from "../text/phrases.ts";
import { counted } from "../text/prose.ts";
import type { PlayerReview, Recurrence } from "./habits.ts";

/** "31 times, in 24 of 60 episodes". */
export const frequencyText = ({ count, episodes }: Recurrence, review: PlayerReview): string =>
  `${counted(count, "time")}, in ${episodes} of ${counted(review.episodes, "episode")}`;

export const worthText = ({ gainPerEpisode }: Recurrence): string =>
  gainPerEpisode.toFixed(gainPerEpisode < 0.1 ? 2 : 1);

export const recurrenceText = (recurrence: Recurrence, review: PlayerReview): string =>
  `${frequencyText(recurrence, review)}; worth ${worthText(recurrence)} ${review.unit} an episode`;

/** Empty if the player lost no turn. */
export const lostTurnsText = ({ fallbackShare }: PlayerReview): string =>
  fallbackShare > 0
    ? `The game's fallback played ${percent(fallbackShare)} of this player's turns, for want of a usable reply. Its decisions count here as the player's.`
    : "";

export const NO_HABITS = "The search found no change to this player's decisions that would have helped.";

export const HABITS_CAVEAT =
  "Each gain is that of a change to this player's own decisions, re-simulated with hindsight. An episode counts once for each kind, by its best change. The kinds overlap, so they do not add up.";
