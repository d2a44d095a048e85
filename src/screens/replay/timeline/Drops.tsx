import { clamp } from "es-toolkit";
import type { Replay } from "../../../../engine/core/replay.ts";
import { dropsOf, dropWords, type TurnOutlook } from "../../../../engine/core/review.ts";
import { signed } from "../../../../engine/text/prose.ts";
import { useController } from "../../../app/hooks.ts";
import type { Scale } from "../../../ui/Canvas.tsx";
import { useDropAtHand } from "../use-review.ts";

const MARK_PIXELS = 17;

interface DropsProps {
  replay: Replay;
  turns: TurnOutlook[];
  x: Scale;
  y: Scale;
  height: number;
}

/** A mark on each fall of hindsight's line, which leads to the orders that would have kept it up. */
export function Drops({ replay, turns, x, y, height }: DropsProps) {
  const { offerDrop } = useController();
  const offered = useDropAtHand();
  let previous = { left: -Infinity, top: -Infinity };
  return dropsOf(turns).map((drop) => {
    const { turn, best, size, proved } = drop;
    const left = x(replay.turnStart(turn + 0.5));
    if (left < 0 || left > x.range()[1]) return null;
    const [highest, lowest] = [MARK_PIXELS / 2, height - MARK_PIXELS / 2];
    let top = clamp(y(best - size / 2), highest, lowest);
    // On a narrow timeline neighbours take turns above and below, so that each can be reached.
    if (left - previous.left < MARK_PIXELS && Math.abs(top - previous.top) < MARK_PIXELS)
      top = clamp(previous.top + (previous.top < height / 2 ? MARK_PIXELS : -MARK_PIXELS), highest, lowest);
    previous = { left, top };
    const label = `Drop at turn ${turn}: ${dropWords(drop, replay.rules.scoreNoun)}`;
    return (
      <button
        key={turn}
        className="drop"
        style={previous}
        title={label}
        aria-label={label}
        aria-pressed={offered?.turn === turn}
        data-proved={proved === size}
        onClick={() => offerDrop(drop)}
      >
        {signed(-size)}
      </button>
    );
  });
}
