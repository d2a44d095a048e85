import type { Comparison } from "../../../../engine/analysis/compare.ts";
import type { Difference } from "../../../../engine/analysis/decisions.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { useFold } from "../folds.tsx";
import { Text, useLighting } from "../Prose.tsx";

const FEWEST_LISTED = 6;
const MOST_LISTED = 500;

/** The decisions that two episodes made differently. Choosing one draws both orders on the board. */
export function Differences({ comparison: { decisions: differences, partial } }: { comparison: Comparison }) {
  const [all, toggle] = useFold("differences");
  const listed = differences.slice(0, all ? MOST_LISTED : FEWEST_LISTED);
  return (
    <section aria-label="Decisions that differ">
      <h3 className="eyebrow">Decisions that differ</h3>
      {differences.length === 0 && (
        <p className="muted">{partial ? "None before the failed check." : "None."}</p>
      )}
      <ol className="differences">
        {listed.map((difference) => (
          <Row key={`${difference.turn} ${difference.first.subject}`} difference={difference} />
        ))}
      </ol>
      {differences.length > FEWEST_LISTED && (
        <button className="link" aria-expanded={all} onClick={toggle}>
          {all ? "Show fewer" : `Show ${Math.min(differences.length, MOST_LISTED) - FEWEST_LISTED} more`}
        </button>
      )}
      {all && differences.length > MOST_LISTED && (
        <small className="muted">Not listed: {counted(differences.length - MOST_LISTED, "later one")}.</small>
      )}
    </section>
  );
}

function Row({ difference }: { difference: Difference }) {
  const { showDifference } = useController();
  const { turn, lastTurn, first, second } = difference;
  const isShown = useSelect(
    ({ selection, base, panelTick }) => selection === first.ref && base.turnAt(panelTick, Infinity) === turn,
  );
  return (
    <li>
      <button
        className="item"
        aria-pressed={isShown}
        onClick={() => showDifference(difference)}
        {...useLighting(first.ref)}
      >
        <span className="muted">{turn === lastTurn ? `Turn ${turn}` : `Turns ${turn}–${lastTurn}`}</span>
        <span>
          <SeatMark seat={first.seat} /> <b>{first.label}</b>{" "}
          <span className="muted">
            <Text prose={first.words} inert /> →
          </span>{" "}
          <Text prose={second.words} inert />
        </span>
      </button>
    </li>
  );
}
