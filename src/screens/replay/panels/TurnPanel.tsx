import { useMemo } from "react";
import type { SeatTurn } from "../../../../engine/core/explainer.ts";
import { isUsersPolicy } from "../../../../engine/core/handovers.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { attemptsAt } from "../../../../engine/policy/log.ts";
import { useController, useLog, useReplay, useSelect } from "../../../app/hooks.ts";
import type { ShownLog } from "../../../app/replay/logs.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { Disclosure } from "../folds.tsx";
import { Lines, Paragraph, Sections, Text } from "../Prose.tsx";
import { BestAlternative } from "./BestAlternative.tsx";
import { SeatPicker, TurnStepper, useSeat, useTurn } from "./pickers.tsx";
import { PolicyOutcome, PolicyVoice } from "./PolicyAttempts.tsx";
import { ReplyBox } from "./ReplyBox.tsx";

const deciderOf = ({ episode }: Replay, seat: number, turn: number) =>
  isUsersPolicy(episode, seat, turn) ? "your policy" : "model";

export function TurnPanel() {
  const replay = useReplay();
  const turn = useTurn(replay);
  const trusted = replay.trusts(replay.turnStart(turn));
  const seats = useMemo(() => (replay.ticks > 0 ? replay.explainer.turn(turn) : []), [replay, turn]);
  const seat = useSeat();
  const isBase = useSelect((state) => state.base === replay);
  const log = useLog(replay);
  const attemptsOf = (whose: number) => (log && trusted ? attemptsAt(log, turn, whose) : []);
  const attempts = attemptsOf(seat);
  const notes = seats.map(({ source }, whose) => {
    const last = attemptsOf(whose).at(-1);
    if (source === "fallback") return <span className="warning">fallback</span>;
    if (last?.rejected.length) return <span className="warning">{last.rejected.length} rejected</span>;
    return source === "llm" ? deciderOf(replay, whose, turn) : source;
  });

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
      {log && <LogRemarks log={log} turn={turn} />}
      {seats[seat] && (
        <section>
          {attempts.length > 0 ? (
            <PolicyOutcome replay={replay} attempts={attempts} />
          ) : (
            <Source turn={seats[seat]} decider={deciderOf(replay, seat, turn)} />
          )}
          <Decisions turn={seats[seat]} />
        </section>
      )}
      {log && attempts.length > 0 && (
        <PolicyVoice replay={replay} attempts={attempts} replayPath={log.replayPath} />
      )}
      <Talk replay={replay} seats={seats} notes={attempts.length > 0 ? "" : seats[seat]?.notes} />
      {isBase && replay.canForkAt(turn) && <BestAlternative turn={turn} seat={seat} />}
      <ReplyBox replay={replay} turn={turn} seat={seat} />
      {seats[seat]?.shown.length > 0 && <Shown turn={seats[seat]} />}
    </div>
  );
}

/** Why a policy's log says nothing here. */
function LogRemarks({ log: { note, partsAt }, turn }: { log: ShownLog; turn: number }) {
  const { focusOn } = useController();
  if (note) return <p className="callout warning-callout">{note}</p>;
  if (partsAt === null || turn < partsAt) return null;
  return (
    <p className="callout">
      Your policy was not asked again for this what-if, so there is no log from turn {partsAt} on.{" "}
      <button className="link" onClick={() => focusOn("base")}>
        Show the turn that it played
      </button>
    </p>
  );
}

function Source({ turn: { source, latencyMs, failures }, decider }: { turn: SeatTurn; decider: string }) {
  const decided = {
    llm: `Decided by ${decider === "model" ? "the model" : decider}${latencyMs ? ` in ${(latencyMs / 1000).toFixed(1)} s` : ""}.`,
    scripted: "Decided by a script.",
    fallback: "Played by the fallback, not by the policy.",
  };
  return (
    <div className={source === "fallback" ? "callout warning-callout" : "stack tight muted"}>
      <p>{source ? decided[source] : "The file does not say who decided."}</p>
      <Lines lines={failures} />
    </div>
  );
}

function Decisions({ turn: { decisions, result } }: { turn: SeatTurn }) {
  return (
    <>
      <dl className="facts decisions">
        {decisions.map(({ subject, value, was, result: outcome }, index) => (
          <div key={index}>
            <dt>
              <Text prose={subject} />
            </dt>
            <dd>
              <span>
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
              </span>
              {outcome && (
                <small className="muted">
                  <Text prose={outcome} />
                </small>
              )}
            </dd>
          </div>
        ))}
      </dl>
      <Paragraph prose={result} />
    </>
  );
}

/** Radio is for all to hear, so every seat's is shown; notes are the chosen seat's own, unless its log has them. */
function Talk({ replay, seats, notes }: { replay: Replay; seats: SeatTurn[]; notes?: string }) {
  const calls = seats.filter(({ radio }) => radio !== "");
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
  const { choose } = useController();
  const open = useSelect((state) => !state.seatViewFolded);
  return (
    <Disclosure
      title="What the seat was shown"
      fold={[open, () => choose({ seatViewFolded: open })]}
      className="shown"
    >
      <div className="stack">
        <Sections sections={shown} />
        <div className="row wrap">
          <CopyButton label="Copy the view as JSON" text={() => JSON.stringify(view, null, 2)} />
        </div>
      </div>
    </Disclosure>
  );
}
