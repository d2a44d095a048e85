import type { ScaleLinear } from "d3-scale";
import { clamp, groupBy } from "es-toolkit";
import { turnStart } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Review } from "../../../../engine/core/review.ts";
import { useController } from "../../../app/hooks.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { gainText, useChanceAtHand } from "../use-review.ts";

type Scale = ScaleLinear<number, number>;

const MARK_PIXELS = 17;

interface ChancesProps {
  replay: Replay;
  review: Review;
  x: Scale;
  y: Scale;
  height: number;
}

/** Each hangs from the line of what was still reachable, in its seat's mark. */
export function LastChances({ replay, review, x, y, height }: ChancesProps) {
  const { offerChance } = useController();
  const offered = useChanceAtHand();
  const { rules, episode } = replay;
  const { lastChances, turns } = review;
  const mostStacked = Math.max(1, Math.floor(height / MARK_PIXELS));
  return Object.values(groupBy(lastChances, ({ turn }) => turn)).flatMap((chances) => {
    const { turn } = chances[0];
    const left = x(turnStart(rules, episode, turn));
    if (left < 0 || left > x.range()[1]) return [];
    const shown = chances.toSorted((a, b) => b.gain - a.gain).slice(0, mostStacked);
    const line = y(turns.find((outlook) => outlook.turn === turn)?.best ?? 0);
    const top = clamp(line, MARK_PIXELS / 2, height - (shown.length - 0.5) * MARK_PIXELS);
    return shown.map((chance, row) => {
      const label = `${episode.seats[chance.seat].alias}'s last chance at turn ${turn}: ${gainText(rules, chance.gain)}`;
      return (
        <button
          key={`${turn} ${chance.seat}`}
          className="last-chance"
          style={{ left, top: top + row * MARK_PIXELS }}
          title={label}
          aria-label={label}
          aria-pressed={offered === chance}
          onClick={() => offerChance(chance)}
        >
          <SeatMark seat={chance.seat} />
        </button>
      );
    });
  });
}
