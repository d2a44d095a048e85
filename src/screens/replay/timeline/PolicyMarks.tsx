import { uniq } from "es-toolkit";
import type { Replay } from "../../../../engine/core/replay.ts";
import { isTroubled, type Attempt } from "../../../../engine/policy/log.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { useController, useLog } from "../../../app/hooks.ts";
import type { Scale } from "../../../ui/Canvas.tsx";

const MARK_PIXELS = 16;
const LONGEST_LABEL = 160;

/** A mark for each turn in which the user's policy failed or had an order rejected. Turns too close to tell apart share one. */
export function PolicyMarks({ replay, x }: { replay: Replay; x: Scale }) {
  const { showDecision } = useController();
  const leftOf = ({ turn }: Attempt) => x(replay.turnStart(turn));
  const inView = (useLog(replay)?.attempts ?? []).filter(
    (attempt) => isTroubled(attempt) && leftOf(attempt) >= 0 && leftOf(attempt) <= x.range()[1],
  );
  const groups: Attempt[][] = [];
  for (const attempt of inView) {
    const near = groups.at(-1);
    if (near && leftOf(attempt) - leftOf(near[0]) < MARK_PIXELS) near.push(attempt);
    else groups.push([attempt]);
  }
  return groups.map((near) => {
    const worst = near.find(({ error }) => error) ?? near[0];
    const { turn, seat, error, rejected } = worst;
    const others = uniq(near.map((attempt) => `${attempt.turn}:${attempt.seat}`)).length - 1;
    const what = terminalText(error?.message ?? rejected[0]).slice(0, LONGEST_LABEL);
    const more = others > 0 ? ` (and ${counted(others, "more decision")})` : "";
    const label = `Turn ${turn}, ${replay.episode.seats[seat].alias}: ${what}${more}`;
    return (
      <button
        key={turn}
        className="policy-mark"
        style={{ left: leftOf(near[0]) }}
        title={label}
        aria-label={label}
        onClick={() => showDecision(turn, seat)}
      >
        <PolicySign failed={error !== null} />
      </button>
    );
  });
}

export const PolicySign = ({ failed }: { failed: boolean }) => (
  <i className="policy-sign" data-failed={failed || undefined} aria-hidden>
    {failed ? "!" : "×"}
  </i>
);
