import { attempt, sortBy } from "es-toolkit";
import { ArrowRightToLine, X } from "lucide-react";
import { useEffect } from "react";
import { parseEdit } from "../../../../engine/core/edit.ts";
import type { Experiments } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { yourSeatIn, isStale } from "../../../app/replay/state.ts";
import { Check, IconButton } from "../../../ui/controls.tsx";
import { Delta, Quoted, SeatMark } from "../../../ui/labels.tsx";
import { Text } from "../Prose.tsx";

/** The edits that make the what-if, and what they come to. */
export function EditList({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { editing } = useController();
  const edits = useSelect((state) => state.edits);
  const redecide = useSelect((state) => state.redecide);
  const versus = useSelect((state) => state.versus !== null);
  const whatIf = useSelect(({ other }) => (versus ? null : other));
  const stale = useSelect(isStale);
  const saved = base.origin.edits;
  return (
    <>
      {whatIf && <Result base={base} whatIf={whatIf} />}
      <section>
        <h2 className="eyebrow">Changes</h2>
        {stale && !whatIf && <progress aria-label="Making the what-if" />}
        {saved.length > 0 && (
          <p>
            Saved in this what-if: <Quoted text={saved.join(" ")} />
          </p>
        )}
        {edits.length === 0 && (
          <p className="muted">
            {versus
              ? "A change takes the second replay's place, and Undo brings it back."
              : saved.length > 0
                ? "No others yet."
                : "None yet."}
          </p>
        )}
        <ul className="edits">
          {edits.map((text) => (
            <EditItem key={text} {...{ text, base, experiments }} />
          ))}
        </ul>
        <Check checked={redecide} onChange={editing.setRedecide}>
          Scripted seats decide afresh
        </Check>
        {edits.length > 0 && (
          <p className="muted">
            This is hindsight: {redecide ? "model seats" : "the other seats"} keep their recorded decisions
            and do not react.
          </p>
        )}
      </section>
    </>
  );
}

function EditItem({ text, base, experiments }: { text: string; base: Replay; experiments: Experiments }) {
  const { editing } = useController();
  // An edit from an address may make no sense, and is then dropped in a moment.
  const [, words] = attempt(() => experiments.describeEdit(base.episode, parseEdit(text)));
  if (!words) return null;
  const edit = parseEdit(text);
  return (
    <li className="row none">
      <span className="grow">
        <Text prose={words} />
      </span>
      <IconButton
        icon={ArrowRightToLine}
        label={`Keep ${text} to the end`}
        pressed={edit.lasting}
        onClick={() => editing.toggleLasting(edit)}
      />
      <IconButton icon={X} label={`Remove ${text}`} data-once onClick={() => editing.removeEdit(text)} />
    </li>
  );
}

function Result({ base, whatIf }: { base: Replay; whatIf: Replay }) {
  const { tasks } = useController();
  const stale = useSelect(isStale);
  const madeFrom = useSelect((state) => state.madeFrom);
  useEffect(() => {
    if (madeFrom) tasks.measure.need({ ...madeFrom, edits: madeFrom.edits.map(parseEdit) });
  }, [tasks, madeFrom]);
  const { status, result: effects } = useTask(tasks.measure);
  const { seats, caveats } = useSelect((state) => state.comparison)!;
  // A team has one result, which the headline gives. Compare has each seat's score.
  const scores = base.rules.cooperative
    ? []
    : whatIf.outcome.scores.map((after, seat) => seats.at(seat) ?? { before: null, after });
  // The verdict that the user came for is their own seat's, or else that of the seat which they changed.
  const own =
    useSelect((state) => yourSeatIn(base, state)) ??
    base.episode.seats.findIndex(({ alias }) => madeFrom?.edits[0]?.includes(`:${alias}`));
  const ownFirst = sortBy([...scores.entries()], [([seat]) => Number(seat !== own)]);
  return (
    <section data-testid="what-if-result" aria-busy={stale}>
      <h2 className="eyebrow">Result for this seed</h2>
      <p>
        <b>
          <Text prose={whatIf.explainer.postMortem().headline} />
        </b>
      </p>
      {(base.diverged || whatIf.outcome.forfeited) && (
        <p className="callout warning-callout">{caveats.join(" ")}</p>
      )}
      {ownFirst.map(([seat, { before, after }]) => (
        <div key={seat}>
          <p className="row">
            <SeatMark seat={seat} />
            <span className="grow">{base.episode.seats[seat].alias}</span>
            {before !== null && <span className="muted">{numeral(before)} →</span>}
            <b>{numeral(after)}</b>
            {before !== null && <Delta value={after - before} />}
          </p>
          {effects && (
            <small className="effect muted">
              <Text prose={effects[seat].text} />
            </small>
          )}
        </div>
      ))}
      {(stale || status === "running") && (
        <progress aria-label={stale ? "Making the what-if" : "Redrawing the noise"} />
      )}
    </section>
  );
}
