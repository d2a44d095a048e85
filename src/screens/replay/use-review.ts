import { useCallback, useEffect } from "react";
import type { Edit } from "../../../engine/core/edit.ts";
import { turnAt } from "../../../engine/core/episode.ts";
import type { GameTerms } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { emptyReview, type LastChance, type Review } from "../../../engine/core/review.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { signed, type Prose } from "../../../engine/text/prose.ts";
import { useController, useSelect, useTask } from "../../app/hooks.ts";
import { yourSeatIn } from "../../app/replay/state.ts";
import { useLoaded } from "../../ui/on-demand.tsx";

const NOT_BEGUN = emptyReview(0);
const NO_REVIEW = emptyReview(1);

/** The open replay's review so far, for the user's seat. It starts once the first picture is up, but not for a spectator. */
export function useReview(): Review {
  const { review } = useController().tasks;
  const seat = useSelect((state) => yourSeatIn(state.base, state));
  const wanted = useSelect((state) => state.drawn && state.scanning === null && !state.watching);
  useEffect(() => void (wanted && review.need({ seat })), [review, seat, wanted]);
  const { options, steps, result } = useTask(review);
  return (wanted && options?.[0].seat === seat && (result ?? steps.at(-1))) || NOT_BEGUN;
}

/** Only the open replay is reviewed, not what it is compared with. */
export function useReviewOf(replay: Replay): Review {
  const review = useReview();
  return useSelect((state) => state.base === replay) ? review : NO_REVIEW;
}

/** The last chance of the selected unit in the playhead's turn. It follows from the view, so a link has it too. */
export function useChanceAtHand(): LastChance | undefined {
  const { lastChances } = useReview();
  return useSelect(({ base: { rules, episode }, tick, selection }) =>
    lastChances.find(({ turn, edit }) => edit.subject === selection && turn === turnAt(rules, episode, tick)),
  );
}

/** Undefined until the game's experiments have loaded. */
export function useExperiments() {
  const game = useSelect((state) => state.base.game);
  return useLoaded(useCallback(() => gameNamed(game).experiments(), [game]));
}

export function useEditWords(edit: Edit | undefined): Prose {
  const episode = useSelect((state) => state.base.episode);
  const experiments = useExperiments();
  return (edit && experiments?.describeEdit(episode, edit)) ?? [];
}

/** "+3 trains", "+1 parcel". */
export const gainText = ({ scoreNoun }: GameTerms, gain: number): string =>
  `${signed(gain)} ${scoreNoun}${Math.abs(gain) === 1 ? "" : "s"}`;

/** The result of a cooperative game, in the units of its review. */
export const teamScore = ({ explainer }: Replay): number => explainer.dashboard.graph().lines[0].at(-1)!;
