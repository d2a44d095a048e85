import { maxBy } from "es-toolkit";
import { Lightbulb, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import type { Incident } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Lesson, LessonStep } from "../../../../engine/core/review.ts";
import { plainText, tickLink, type Prose, type Ref } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { LEAD_UP_TURNS } from "../panels/IncidentList.tsx";
import { Lines, Paragraph, Text, useLighting } from "../Prose.tsx";
import { isTried, useStepAtHand } from "../use-review.ts";

export const LEADING_LESSONS = 3;

/** The best lessons, and the worst trouble if there is room. That is known before any review. */
export function Lessons({ lessons, titled }: { lessons: Lesson[]; titled: boolean }) {
  const base = useSelect((state) => state.base);
  const trouble = worstTrouble(base);
  if (lessons.length === 0 && !trouble) return null;
  return (
    <section>
      <h3 className="eyebrow">
        {lessons.length > 0 ? "Lessons" : "Trouble"}
        {titled && ` in the ${base.title.toLowerCase()}`}
      </h3>
      <LessonList lessons={lessons.slice(0, LEADING_LESSONS)}>
        {trouble && lessons.length < LEADING_LESSONS && <TroubleItem base={base} incident={trouble} />}
      </LessonList>
    </section>
  );
}

export const LessonList = ({ lessons, children }: { lessons: Lesson[]; children?: ReactNode }) => (
  <ol className="lessons" aria-label="Lessons">
    {lessons.map((lesson) => (
      <LessonItem key={`${plainText(lesson.title)} ${lesson.ref} ${lesson.tick}`} lesson={lesson} />
    ))}
    {children}
  </ol>
);

/** What starts once nothing more can score has cost nothing. */
function worstTrouble({ incidents, rules, explainer, findings }: Replay): Incident | undefined {
  const { decidedBy } = explainer.dashboard.graph();
  return maxBy(
    incidents.filter(
      ({ kind, startTick }) => rules.incidentKinds[kind].severity === "severe" && startTick <= decidedBy,
    ),
    ({ startTick, endTick }) => (endTick ?? findings.through) - startTick,
  );
}

/** It says more while the board is showing it. */
function LessonItem({ lesson }: { lesson: Lesson }) {
  const { title, tick, ref: subject, seat, worth, edits, steps, text } = lesson;
  const { editing, goTo, focusOn } = useController();
  const tried = useSelect((state) => isTried(state, edits));
  const atHand = useStepAtHand();
  const isHere = useSelect(({ selection, panelTick }) => selection === subject && panelTick === tick);
  const isOpen = steps.length > 0 ? steps.some((step) => step === atHand) : isHere;
  // A later order comes in an episode that the first has changed, so it is shown in the what-if.
  const show = (step?: LessonStep) => {
    const isLater = step !== undefined && step.tick > tick;
    if (isLater) editing.tryFix(edits);
    focusOn(isLater ? "other" : "base");
    goTo(step ?? lesson);
  };
  return (
    <Item
      icon={seat === null ? <Lightbulb size={14} className="muted" aria-hidden /> : <SeatMark seat={seat} />}
      title={title}
      subject={subject}
      line={<span className="gain good">{worth}</span>}
      onShow={() => show()}
      action={
        <button
          className="button small"
          aria-pressed={tried}
          data-once
          onClick={() => (tried ? editing.stopComparing() : editing.tryFix(edits))}
        >
          Try
        </button>
      }
    >
      {(isOpen || tried) && (
        <div className="stack tight">
          {steps.length > 0 && (
            <ol className="steps" aria-label="Its orders">
              {steps.map((step, index) => (
                <li key={index}>
                  <button aria-current={step === atHand} onClick={() => show(step)}>
                    <SeatMark seat={step.seat} />
                    <span>
                      <Text prose={step.advice} inert />
                    </span>
                  </button>
                  {step === atHand && (
                    // The first order's sentence tells of the recording, so that is where its links lead.
                    <div onClickCapture={() => step.tick === tick && focusOn("base")}>
                      <Paragraph prose={step.text} />
                    </div>
                  )}
                </li>
              ))}
            </ol>
          )}
          <Paragraph prose={text} />
        </div>
      )}
    </Item>
  );
}

function TroubleItem({ base, incident }: { base: Replay; incident: Incident }) {
  const { goTo, focusOn } = useController();
  const { title, details } = base.explainer.describeIncident(incident);
  const { startTick: tick, focus: subject } = incident;
  const leadUp = LEAD_UP_TURNS * base.episode.turnTicks;
  const isOpen = useSelect(
    ({ selection, panelTick }) => selection === subject && panelTick <= tick && panelTick > tick - leadUp,
  );
  const show = () => {
    focusOn("base");
    goTo({ ref: subject, tick });
  };
  return (
    <Item
      icon={<OctagonX size={14} className="severe" aria-hidden />}
      title={title}
      subject={subject}
      line={<Text prose={[tickLink(tick, subject, `Tick ${tick}`)]} />}
      onShow={show}
    >
      {isOpen && (
        <div className="stack tight">
          <Lines lines={details.slice(0, 1)} />
        </div>
      )}
    </Item>
  );
}

interface ItemProps {
  icon: ReactNode;
  title: Prose;
  subject: Ref | null;
  line: ReactNode;
  onShow: () => void;
  action?: ReactNode;
  children: ReactNode;
}

function Item({ icon, title, subject, line, onShow, action, children }: ItemProps) {
  const { showPanel } = useController();
  const show = () => {
    showPanel("summary");
    onShow();
  };
  return (
    <li {...useLighting(subject)}>
      {icon}
      <b>
        <Text prose={title} />
      </b>
      <span className="row tight">
        <button className="button small" onClick={show}>
          Show
        </button>
        {action}
      </span>
      <p>{line}</p>
      {children}
    </li>
  );
}
