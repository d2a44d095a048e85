import { groupBy, sumBy, uniqBy } from "es-toolkit";
import { useMemo } from "react";
import { withLinks } from "../../../../engine/analysis/names.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { ANY_POLICY, askCommand } from "../../../../engine/policy/ask-command.ts";
import type { Attempt } from "../../../../engine/policy/log.ts";
import { readPrinted } from "../../../../engine/policy/printed.ts";
import { counted, numeral } from "../../../../engine/text/prose.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";
import { Quoted, Verbatim } from "../../../ui/labels.tsx";
import { Disclosure, useFold } from "../folds.tsx";
import { Lines, Text } from "../Prose.tsx";

/** One seat's attempts at one turn. There is at least one. */
interface Props {
  replay: Replay;
  attempts: Attempt[];
}

/** The Log has them all. */
const MOST_LINES = 200;

/** Who decided, how long it took, and all that went wrong. */
export function PolicyOutcome({ replay, attempts }: Props) {
  const last = attempts.at(-1)!;
  const failed = attempts.filter(({ error }) => error);
  const ms = sumBy(attempts, ({ ms }) => ms);
  return (
    <>
      <p className="muted">
        <b>
          <Quoted text={last.policy} />
        </b>{" "}
        took {ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`}.
      </p>
      {Object.values(groupBy(failed, ({ error }) => JSON.stringify(error))).map((alike) => (
        <div key={alike[0].attempt} className="callout severe-callout">
          <b>
            <Text prose={withLinks(replay, alike[0].error!.message)} />
          </b>
          {alike[0].error!.stack && (
            <Verbatim lines={alike[0].error!.stack.split("\n").map((frame) => frame.trim())} />
          )}
          <small className="muted">
            {alike.length > 1 ? "Both attempts" : `Attempt ${alike[0].attempt}`} failed this way
            {alike.includes(last) ? ", so the fallback played the turn." : "."}
          </small>
        </div>
      ))}
      {last.rejected.length > 0 && (
        <div className="callout warning-callout">
          <Lines lines={last.rejected.map((text) => withLinks(replay, text))} />
        </div>
      )}
    </>
  );
}

/** What the policy printed, replied and noted, and the way into its debugger. */
export function PolicyVoice({ replay, attempts, replayPath }: Props & { replayPath: string }) {
  // A retry of code mostly says the same again.
  const distinct = uniqBy(attempts, ({ output, reply, notes }) => JSON.stringify([output, reply, notes]));
  const command = askCommand(replayPath, replay, attempts[0]);
  return (
    <section className="policy-voice">
      {distinct.map((attempt) => (
        <Said
          key={attempt.attempt}
          {...{ replay, attempt }}
          suffix={distinct.length > 1 ? `, attempt ${attempt.attempt}` : ""}
        />
      ))}
      <CopyButton label="Copy the command that debugs this turn" text={() => command} />
      {command.includes(ANY_POLICY) && (
        <small className="muted">Put your command in place of {ANY_POLICY}.</small>
      )}
    </section>
  );
}

function Said({ replay, attempt, suffix }: { replay: Replay; attempt: Attempt; suffix: string }) {
  const { output, outputCut, reply, notes } = attempt;
  const { lines, figures } = useMemo(() => readPrinted(replay, output), [replay, output]);
  const [printedFold, replyFold, notesFold] = [useFold("unprinted", true), useFold("raw"), useFold("noted")];
  const remarks = [
    lines.length > MOST_LINES && `The Log has ${counted(lines.length - MOST_LINES, "more line")}.`,
    outputCut > 0 && `The output was cut here: ${numeral(outputCut)} more characters were not kept.`,
    figures.length > 0 && `It drew ${counted(figures.length, "thing")} on the board.`,
  ].filter(Boolean);
  return (
    <>
      {lines.length + remarks.length > 0 && (
        <Disclosure title={`Printed${suffix}`} fold={printedFold}>
          {lines.length > 0 && (
            <div className="verbatim" tabIndex={0}>
              {lines.slice(0, MOST_LINES).map(({ text, problem }, index) => (
                <p key={index}>
                  <Text prose={withLinks(replay, text)} />
                  {problem && <span className="warning"> Not drawn: {problem}.</span>}
                </p>
              ))}
            </div>
          )}
          {remarks.length > 0 && <small className="muted">{remarks.join(" ")}</small>}
        </Disclosure>
      )}
      {reply && (
        <Disclosure title={`Raw reply${suffix}`} fold={replyFold}>
          <Verbatim lines={reply.split(/\r?\n/)} />
        </Disclosure>
      )}
      {notes && (
        <Disclosure title="Notes" fold={notesFold}>
          <Verbatim lines={[notes]} />
        </Disclosure>
      )}
    </>
  );
}
