import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { isStale, replayAt, sidesOf } from "../../../app/replay/state.ts";
import { Delta, SeatMark } from "../../../ui/labels.tsx";

/** The result of a cooperative game, in the units of its review. */
const teamScore = ({ explainer }: Replay): number => explainer.dashboard.graph().lines[0].at(-1)!;

/** What a comparison comes to, in what is scored: the team's one figure, or each seat's. */
export function Outcome() {
  const { rules } = useSelect((state) => state.base);
  const comparison = useSelect((state) => state.comparison);
  const before = useSelect((state) => teamScore(replayAt(state, sidesOf(state)[0])));
  const after = useSelect((state) => teamScore(replayAt(state, sidesOf(state)[1])));
  const stale = useSelect(isStale);
  if (!comparison) return null;
  const { partial, likeForLike, caveats, measure, seats } = comparison;
  const better = likeForLike ? 1 : 0;
  const warning = [
    partial && "A replay failed its check",
    !likeForLike && "Unlike episodes",
    seats.some(({ players }) => players) && "Players differ",
    measure !== "Score" && measure,
  ].find(Boolean);
  return (
    <p className="deltas grow" aria-busy={stale} data-testid="outcome">
      {warning && (
        <b className={`${partial ? "severe" : "warning"} clipped`} title={caveats.join(" ")}>
          {warning}
        </b>
      )}
      {!partial && rules.cooperative && (
        <span>
          {numeral(before)} → {numeral(after)} on time <Delta value={after - before} better={better} />
        </span>
      )}
      {!partial &&
        !rules.cooperative &&
        seats.map((score, seat) => (
          <span
            key={seat}
            className="row tight"
            title={`${score.label}: ${numeral(score.before)} → ${numeral(score.after)}`}
          >
            <SeatMark seat={seat} /> <Delta value={score.after - score.before} better={better} />
          </span>
        ))}
    </p>
  );
}
