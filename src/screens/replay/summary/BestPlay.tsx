import { LoaderCircle, Play } from "lucide-react";
import { useState } from "react";
import type { TeamReview } from "../../../../engine/core/review.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { tell } from "../../../app/page.ts";
import { yourSeatIn } from "../../../app/replay/state.ts";

/** Plays the review's best play beside the recording, once the review has done looking. A second click gives up. */
export function BestPlay({ review }: { review: TeamReview }) {
  const { tasks, editing } = useController();
  const seat = useSelect((state) => yourSeatIn(state.base, state));
  const [waiting, setWaiting] = useState<AbortController | null>(null);
  if (review.done === 1 && !review.turns.at(0)?.edits.length) return null;

  async function watch() {
    const wish = new AbortController();
    setWaiting(wish);
    const whole = await tasks.review.finished({ seat });
    if (wish.signal.aborted) return;
    setWaiting(null);
    if (whole?.kind !== "team") return;
    const [{ edits }] = whole.turns;
    if (edits.length > 0) editing.watchBeside(edits);
    else tell("No better play was found.");
  }
  const giveUp = () => {
    waiting?.abort();
    setWaiting(null);
  };

  const Icon = waiting ? LoaderCircle : Play;
  return (
    <button
      className="button primary"
      aria-busy={waiting !== null}
      data-once
      onClick={() => (waiting ? giveUp() : void watch())}
    >
      <Icon size={12} className={waiting ? "spinning" : undefined} aria-hidden />
      Watch {seat === null ? "the" : "your"} best play
    </button>
  );
}
