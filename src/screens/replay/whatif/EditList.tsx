import { Undo2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { messageOf } from "../../../../engine/core/errors.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { PARTIAL_COMPARISON } from "../../../../engine/analysis/compare.ts";
import { parseEdit } from "../../../../engine/core/edit.ts";
import type { Effect } from "../../../../engine/core/experiments.ts";
import { setState, tell, useStore } from "../../../app/state/store.ts";
import { Check, IconButton } from "../../../ui/controls.tsx";
import { Text } from "../../../ui/Prose.tsx";
import { SeatMark } from "../../../ui/Seat.tsx";
import { parentOf, slowQueue } from "../../../app/worker/job-queue.ts";
import { Delta } from "./Delta.tsx";
import { canUndo, setEdits, undoEdit } from "./editing.ts";
import { forkBehind } from "./fork.ts";
import type { WhatIfProps } from "./types.ts";

/** The edits that make the what-if, and what they come to. */
export function EditList({ recording, experiments }: WhatIfProps) {
  const edits = useStore((state) => state.edits);
  const redecide = useStore((state) => state.redecide);
  const undoable = useStore(canUndo);
  const whatIf = useStore(({ other }) => other?.replay);
  return (
    <>
      {whatIf && <Result recording={recording} whatIf={whatIf} />}
      <section>
        <div className="row spread">
          <h2 className="eyebrow">Changes</h2>
          <IconButton icon={Undo2} label="Undo" text disabled={!undoable} onClick={undoEdit} />
        </div>
        {edits.length === 0 && <p className="muted">None yet. The recording itself is never changed.</p>}
        <ul className="edits">
          {whatIf &&
            edits.map((edit) => (
              <li key={edit} className="row">
                <span className="grow">
                  <Text prose={experiments.describeEdit(recording.episode, parseEdit(edit))} />
                </span>
                <IconButton
                  icon={X}
                  label={`Remove ${edit}`}
                  onClick={() => setEdits(edits.filter((other) => other !== edit))}
                />
              </li>
            ))}
        </ul>
        <Check checked={redecide} onChange={(on) => setState({ redecide: on })}>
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

function Result({ recording, whatIf }: { recording: Replay; whatIf: Replay }) {
  const effects = useEffects(recording, whatIf);
  const before = recording.result?.scores;
  return (
    <section data-testid="what-if-result">
      <h2 className="eyebrow">Result for this seed</h2>
      <p>
        <b>
          <Text prose={whatIf.explainer.postMortem().headline} />
        </b>
      </p>
      {recording.status === "diverged" && <p className="callout warning-callout">{PARTIAL_COMPARISON}</p>}
      {whatIf.outcome.scores.map((score, seat) => (
        <div key={seat}>
          <p className="row">
            <SeatMark seat={seat} />
            <span className="grow">{recording.episode.seats[seat].alias}</span>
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
      {effects === undefined && <progress aria-label="Redrawing the noise" />}
    </section>
  );
}

/** The what-if's effect over redraws of the noise: undefined while it is measured, null if there is no noise. */
function useEffects(recording: Replay, whatIf: Replay): Effect[] | null | undefined {
  const [measured, setMeasured] = useState<{ whatIf: Replay; effects: Effect[] | null }>();
  useEffect(() => {
    const stop = new AbortController();
    slowQueue.run("measure", [parentOf(recording.episode), forkBehind(whatIf)], { signal: stop.signal }).then(
      (effects) => setMeasured({ whatIf, effects }),
      (error: unknown) => stop.signal.aborted || tell(messageOf(error), "error"),
    );
    return () => stop.abort();
  }, [recording, whatIf]);
  return measured?.whatIf === whatIf || measured?.effects === null ? measured.effects : undefined;
}
