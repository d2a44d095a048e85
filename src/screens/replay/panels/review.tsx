import { useEffect } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { emptyReview, leadingLessons, type Lesson, type Review } from "../../../../engine/core/review.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { Lines, Text } from "../Prose.tsx";

const NOTHING_YET = emptyReview(0);

/** The review so far. Only the open replay is reviewed, not what it is compared with. */
export function useReview(replay: Replay): Review {
  const { review } = useController().tasks;
  const isBase = useSelect((state) => state.base === replay);
  useEffect(() => void (isBase && review.need({ seat: null })), [review, isBase]);
  const { steps, result } = useTask(review);
  return (isBase && (result ?? steps.at(-1))) || NOTHING_YET;
}

export function ReviewSummary({ replay }: { replay: Replay }) {
  const { editing } = useController();
  const review = useReview(replay);
  const bestPlay = review.turns.at(0)?.edits ?? [];
  return (
    <>
      {review.headline.length > 0 && (
        <p className="insight">
          <Text prose={review.headline} />{" "}
          {bestPlay.length > 0 && (
            <button className="link" onClick={() => editing.tryFix(bestPlay)}>
              Watch the best play
            </button>
          )}
        </p>
      )}
      <LessonLines lessons={leadingLessons(review)} />
      <Lines lines={[...review.margins.map(({ text }) => text), ...review.notes]} />
    </>
  );
}

export function IncidentLessons({ replay, incident }: { replay: Replay; incident: number }) {
  return <LessonLines lessons={useReview(replay).lessons.filter((lesson) => lesson.incident === incident)} />;
}

function LessonLines({ lessons }: { lessons: Lesson[] }) {
  const { editing } = useController();
  return lessons.map(({ title, text, edits }, index) => (
    <p key={index} className="insight">
      <b>
        <Text prose={title} />.
      </b>{" "}
      <Text prose={text} />{" "}
      {edits.length > 0 && (
        <button className="link" onClick={() => editing.tryFix(edits)}>
          Try this fix
        </button>
      )}
    </p>
  ));
}
