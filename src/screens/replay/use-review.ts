import { isEqual } from "es-toolkit";
import { useCallback, useEffect } from "react";
import { formatEdit, type Edit } from "../../../engine/core/edit.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import {
  dropsOf,
  emptyRivalsReview,
  emptyTeamReview,
  type Drop,
  type LessonStep,
  type Review,
  type TurnOutlook,
} from "../../../engine/core/review.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { useController, useSelect, useTask } from "../../app/hooks.ts";
import { focused, yourSeatIn, type State } from "../../app/replay/state.ts";
import { useLoaded } from "../../ui/on-demand.tsx";

const [NOT_BEGUN, NO_REVIEW] = [0, 1].map((done) => ({
  team: emptyTeamReview(done),
  rivals: emptyRivalsReview(done),
}));
const NO_TURNS: TurnOutlook[] = [];

/** The open replay's review so far, for the user's seat. It starts once the first picture is up, but not for a spectator. */
export function useReview(): Review {
  const { review } = useController().tasks;
  const kind = useSelect(({ base }) => (base.rules.cooperative ? "team" : "rivals"));
  const seat = useSelect((state) => yourSeatIn(state.base, state));
  const wanted = useSelect((state) => state.drawn && state.scanning === null && !state.watching);
  useEffect(() => void (wanted && review.need({ seat })), [review, seat, wanted]);
  const { options, steps, result } = useTask(review);
  return (wanted && options?.[0].seat === seat && (result ?? steps.at(-1))) || NOT_BEGUN[kind];
}

/** Only the open replay is reviewed, not what it is compared with. */
export function useReviewOf(replay: Replay): Review {
  const review = useReview();
  return useSelect((state) => state.base === replay) ? review : NO_REVIEW[review.kind];
}

export const hindsightOf = (review: Review): TurnOutlook[] =>
  review.kind === "team" ? review.turns : NO_TURNS;

export const isTried = (state: State, edits: Edit[]): boolean => isEqual(state.edits, edits.map(formatEdit));

const turnOf = ({ base, tick }: State): number => base.turnAt(tick, Infinity);

/** The drop whose first order is to the selected unit, in the playhead's turn. It follows from the view, so a link has it too. */
export function useDropAtHand(): Drop | undefined {
  const drops = dropsOf(hindsightOf(useReview()));
  const index = useSelect((state) =>
    drops.findIndex(
      ({ turn, edits }) => turn === turnOf(state) && edits[0].subject === state.selection && !state.other,
    ),
  );
  return drops[index];
}

/** The same for an order of a lesson. Past its first turn, only the lesson's own what-if is the episode that it tells of. */
export function useStepAtHand(): LessonStep | undefined {
  const { lessons } = useReview();
  return useSelect((state) => {
    const isRecording = focused(state) === state.base;
    return lessons
      .flatMap(({ steps, tick, edits }) =>
        steps.filter((step) => (isRecording ? step.tick === tick : isTried(state, edits))),
      )
      .find(({ ref, tick }) => ref === state.selection && state.base.turnAt(tick) === turnOf(state));
  });
}

/** Draws the lesson's order at hand on the board. */
export function useLessonDrawing(): void {
  const { pin } = useController();
  const annotations = useStepAtHand()?.annotations ?? null;
  useEffect(() => pin(annotations), [pin, annotations]);
}

/** Undefined until the game's experiments have loaded. */
export function useExperiments() {
  const game = useSelect((state) => state.base.game);
  return useLoaded(useCallback(() => gameNamed(game).experiments(), [game]));
}
