import { LoaderCircle, Play } from "lucide-react";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Review } from "../../../../engine/core/review.ts";
import { agreeing } from "../../../../engine/text/phrases.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { tell } from "../../../app/page.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { Text } from "../Prose.tsx";
import { teamScore, useExperiments } from "../use-review.ts";

/** The result against what was possible. The review's full wording is under "The result". */
export function Possible({ replay, review }: { replay: Replay; review: Review }) {
  const you = useSelect(yourSeat);
  const [first] = review.turns;
  if (!first)
    return (
      review.headline.length > 0 && (
        <p className="possible">
          <Text prose={review.headline} />
        </p>
      )
    );
  const { best, ceiling } = first;
  const result = teamScore(replay);
  const alone = you === null ? "" : " by your orders alone";
  const possible = `${best === ceiling ? "" : "At least "}${best} ${agreeing(best, "was", "were")} possible${alone}.`;
  const none = review.done < 1 ? "Looking for better play." : `No better play was found${alone}.`;
  return (
    <p className="possible">
      {result === ceiling ? "No orders could do better." : best > result ? possible : none}{" "}
      {you !== null && best > result && <WatchButton review={review} seat={you} />}
    </p>
  );
}

export function BestPlay({ review }: { review: Review }) {
  const base = useSelect((state) => state.base);
  const unbeatable = review.turns.length > 0 && review.turns[0].ceiling === teamScore(base);
  const offered = useExperiments()?.bestPlay && !base.diverged && base.ticks > 0 && !unbeatable;
  return offered && <WatchButton review={review} seat={null} />;
}

/** Searches for the best play, for all seats or for one, and plays it beside the recording. A second click cancels. */
function WatchButton({ review, seat }: { review: Review; seat: number | null }) {
  const { tasks, editing } = useController();
  const { status, options } = useTask(tasks.bestPlay);
  const searching = status === "running" && options?.[0].seat === seat;

  async function watch() {
    const found = await tasks.bestPlay.finished({ seat, changes: Infinity });
    if (!found) return;
    // The review searches too, and what it has promised must be kept.
    const promised = review.turns.at(0);
    const edits =
      promised && promised.best > (found.best ?? 0) ? promised.edits : (found.fixes.at(0)?.edits ?? []);
    if (edits.length > 0) editing.watchBeside(edits);
    else tell("No better play was found.");
  }

  const Icon = searching ? LoaderCircle : Play;
  return (
    <button
      className={seat === null ? "button primary" : "link"}
      aria-label={seat === null ? undefined : "Watch your best play"}
      aria-busy={searching}
      data-once
      onClick={() => (searching ? tasks.bestPlay.cancel() : void watch())}
    >
      {(searching || seat === null) && (
        <Icon size={12} className={searching ? "spinning" : undefined} aria-hidden />
      )}
      {seat === null ? "Watch the best play" : "Watch"}
    </button>
  );
}
