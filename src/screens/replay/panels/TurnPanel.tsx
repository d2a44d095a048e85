import { useMemo } from "react";
import { turnStart } from "../../../../engine/core/episode.ts";
import type { SeatTurn } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { Lines, Sections, Text } from "../Prose.tsx";
import { BestAlternative } from "./BestAlternative.tsx";
import { SeatPicker, TurnStepper, useSeat, useTurn } from "./pickers.tsx";
import { ReplyBox } from "./ReplyBox.tsx";

const SOURCES = { llm: "model", scripted: "scripted", fallback: "fallback" };

export function TurnPanel() {
  const replay = useReplay();
  const turn = useTurn(replay);
  const trusted = replay.trusts(turnStart(replay.rules, replay.episode, turn));
  const seats = useMemo(() => (replay.ticks > 0 ? replay.explainer.turn(turn) : []), [replay, turn]);
  const seat = useSeat();
  const isBase = useSelect((state) => state.base === replay);
  const notes = seats.map(({ source }) => (
    <span className={source === "fallback" ? "warning" : undefined}>{source && SOURCES[source]}</span>
  ));

  if (replay.ticks === 0) return <p className="panel muted">No turn was played.</p>;
  return (
    <div className="panel">
      <section>
        <TurnStepper replay={replay} />
        <SeatPicker replay={replay} notes={notes} />
      </section>
      {!trusted && (
        <p className="callout severe-callout">
          This turn is past the last good check. Only what the file recorded is shown.
        </p>
      )}
      {seats[seat] && <Decision turn={seats[seat]} />}
      <Talk replay={replay} seats={seats} chosen={seat} />
      {isBase && replay.canForkAt(turn) && <BestAlternative base={replay} turn={turn} seat={seat} />}
      <ReplyBox replay={replay} turn={turn} seat={seat} />
      {seats[seat]?.shown.length > 0 && <Shown turn={seats[seat]} />}
    </div>
  );
}

function Decision({ turn: { source, latencyMs, failures, decisions, result } }: { turn: SeatTurn }) {
  const decided = {
    llm: `Decided by the model${latencyMs ? ` in ${(latencyMs / 1000).toFixed(1)} s` : ""}.`,
    scripted: "Decided by a script.",
    fallback: "Played by the fallback, not by the policy.",
  };
  return (
    <section>
      <div className={source === "fallback" ? "callout warning-callout" : "stack tight muted"}>
        <p>{source ? decided[source] : "The file does not say who decided."}</p>
        <Lines lines={failures} />
      </div>
      <dl className="facts decisions">
        {decisions.map(({ subject, value, was, result: outcome }, index) => (
          <div key={index}>
            <dt>
              <Text prose={subject} />
            </dt>
            <dd>
              {was === null ? (
                <Text prose={value} />
              ) : (
                <>
                  <mark>
                    <Text prose={value} />
                  </mark>{" "}
                  <span className="muted">was {was}</span>
                </>
              )}
              {outcome && (
                <small className="muted">
                  <Text prose={outcome} />
                </small>
              )}
            </dd>
          </div>
        ))}
      </dl>
      <Lines lines={[result]} />
    </section>
  );
}

/** Radio is for all to hear, so every seat's is shown; notes are the chosen seat's own. */
function Talk({ replay, seats, chosen }: { replay: Replay; seats: SeatTurn[]; chosen: number }) {
  const calls = seats.filter(({ radio }) => radio !== "");
  const notes = seats[chosen]?.notes;
  return (
    <>
      {notes && (
        <section>
          <h3 className="eyebrow">Notes</h3>
          <blockquote>
            <Quoted text={notes} />
          </blockquote>
        </section>
      )}
      {calls.length > 0 && (
        <section>
          <h3 className="eyebrow">Radio</h3>
          {calls.map(({ seat, radio }) => (
            <blockquote key={seat}>
              <SeatMark seat={seat} /> <b>{replay.episode.seats[seat].alias}</b> <Quoted text={radio} />
            </blockquote>
          ))}
        </section>
      )}
    </>
  );
}

function Shown({ turn: { shown, view } }: { turn: SeatTurn }) {
  const { foldSeatView } = useController();
  const open = useSelect((state) => !state.seatViewFolded);
  return (
    <details open={open} onToggle={(event) => foldSeatView(!event.currentTarget.open)} className="shown">
      <summary>
        <b>What the seat was shown</b>
      </summary>
      {open && (
        <div className="stack">
          <Sections sections={shown} />
          <div className="row wrap">
            <CopyButton label="Copy the view as JSON" text={() => JSON.stringify(view, null, 2)} />
          </div>
        </div>
      )}
    </details>
  );
}
