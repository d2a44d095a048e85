import { X } from "lucide-react";
import { useEffect } from "react";
import { PARTIAL_COMPARISON } from "../../../../engine/analysis/compare.ts";
import { parseEdit } from "../../../../engine/core/edit.ts";
import type { Experiments } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { standingOf } from "../../../../engine/core/standing.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { Check, IconButton } from "../../../ui/controls.tsx";
import { Delta, SeatMark } from "../../../ui/labels.tsx";
import { Lines, Text } from "../Prose.tsx";

/** The edits that make the what-if, and what they come to. */
export function EditList({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { editing } = useController();
  const edits = useSelect((state) => state.edits);
  const redecide = useSelect((state) => state.redecide);
  const versus = useSelect((state) => state.versus !== null);
  const whatIf = useSelect(({ other }) => (versus ? null : other));
  return (
    <>
      {whatIf && <Result base={base} whatIf={whatIf} />}
      <section>
        <h2 className="eyebrow">Changes</h2>
        {base.origin.kind === "what-if" && <Lines lines={standingOf(base).lines} />}
        {edits.length === 0 && (
          <p className="muted">
            {versus
              ? "A change takes the second replay's place, and Undo brings it back."
              : "The file itself is never changed."}
          </p>
        )}
        <ul className="edits">
          {whatIf &&
            edits.map((edit) => (
              <li key={edit} className="row">
                <span className="grow">
                  <Text prose={experiments.describeEdit(base.episode, parseEdit(edit))} />
                </span>
                <IconButton icon={X} label={`Remove ${edit}`} onClick={() => editing.removeEdit(edit)} />
              </li>
            ))}
        </ul>
        <Check checked={redecide} onChange={editing.setRedecide}>
          Scripted seats decide afresh
        </Check>
        <p className="muted">
          This is hindsight: {redecide ? "model seats" : "the other seats"} keep their recorded decisions and
          do not react.
        </p>
      </section>
    </>
  );
}

function Result({ base, whatIf }: { base: Replay; whatIf: Replay }) {
  const { editing, tasks } = useController();
  useEffect(() => void (editing.fork && tasks.measure.need(editing.fork)), [editing, tasks, whatIf]);
  const { status, result: effects } = useTask(tasks.measure);
  const before = base.result?.scores;
  return (
    <section data-testid="what-if-result">
      <h2 className="eyebrow">Result for this seed</h2>
      <p>
        <b>
          <Text prose={whatIf.explainer.postMortem().headline} />
        </b>
      </p>
      {base.diverged && <p className="callout warning-callout">{PARTIAL_COMPARISON}</p>}
      {whatIf.outcome.scores.map((score, seat) => (
        <div key={seat}>
          <p className="row">
            <SeatMark seat={seat} />
            <span className="grow">{base.episode.seats[seat].alias}</span>
            {before && <span className="muted">{before[seat]} →</span>}
            <b>{score}</b>
            {before && <Delta value={score - before[seat]} />}
          </p>
          {effects && (
            <small className="effect muted">
              <Text prose={effects[seat].text} />
            </small>
          )}
        </div>
      ))}
      {status === "running" && <progress aria-label="Redrawing the noise" />}
    </section>
  );
}
