import { isEqual } from "es-toolkit";
import { Lightbulb, OctagonX } from "lucide-react";
import { useMemo } from "react";
import { formatEdit } from "../../../../engine/core/edit.ts";
import { turnAt } from "../../../../engine/core/episode.ts";
import type { Review } from "../../../../engine/core/review.ts";
import { counted, numeral, plainText } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { LEAD_UP_TURNS } from "../panels/IncidentList.tsx";
import { Lines, LinkTo, Text, useLighting } from "../Prose.tsx";
import { gainText, useEditWords } from "../use-review.ts";
import { momentsOf, type Moment } from "./choose-moments.ts";

export function Moments({ review, titled }: { review: Review; titled: boolean }) {
  const base = useSelect((state) => state.base);
  const you = useSelect(yourSeat);
  const moments = useMemo(() => momentsOf(base, review, you), [base, review, you]);
  if (moments.length === 0) return null;
  return (
    <section>
      {titled && <h3 className="eyebrow">In the {base.title.toLowerCase()}</h3>}
      <ol className="moments" aria-label="Moments">
        {moments.map((moment) => (
          <MomentItem key={`${plainText(moment.title)} ${moment.tick}`} moment={moment} />
        ))}
      </ol>
    </section>
  );
}

/** It says more while the board is showing it, or a little before. */
export function MomentItem({ moment }: { moment: Moment }) {
  const { title, tick, ref: subject, seat, severe, gain, edits, advice, details } = moment;
  const { editing, goTo, focusOn, showPanel } = useController();
  const { rules, episode } = useSelect((state) => state.base);
  const tried = useSelect((state) => edits.length > 0 && isEqual(state.edits, edits.map(formatEdit)));
  const shown = useSelect(
    ({ selection, panelTick }) =>
      selection === subject &&
      panelTick <= tick &&
      (severe ? panelTick > tick - LEAD_UP_TURNS * episode.turnTicks : panelTick === tick),
  );
  const words = useEditWords(advice);
  const show = () => {
    showPanel("summary");
    focusOn("base");
    goTo({ ref: subject, tick });
  };
  const lasts = edits.length > 0 && edits.every(({ lasting }) => lasting);
  const when = severe
    ? `Tick ${numeral(tick)}`
    : `${lasts ? "From turn" : "Turn"} ${turnAt(rules, episode, tick)}`;
  return (
    <li data-severe={severe || undefined} {...useLighting(subject)}>
      {severe ? (
        <OctagonX size={14} aria-hidden />
      ) : seat === null ? (
        <Lightbulb size={14} className="muted" aria-hidden />
      ) : (
        <SeatMark seat={seat} />
      )}
      <b>
        <Text prose={title} />
      </b>
      <span className={severe ? "gain severe" : "gain good"}>
        {gain > 0 && gainText(rules, severe ? -gain : gain)}
      </span>
      <p className="muted">
        {advice ? <Text prose={words} /> : <LinkTo to={{ ref: subject ?? undefined, tick }}>{when}</LinkTo>}
        {edits.length > 1 && ` · ${counted(edits.length, "change")} to try`}
      </p>
      <span className="row tight">
        <button className="button small" onClick={show}>
          Show
        </button>
        {edits.length > 0 && (
          <button
            className="button small"
            aria-pressed={tried}
            data-once
            onClick={() => (tried ? editing.stopComparing() : editing.tryFix(edits))}
          >
            Try
          </button>
        )}
      </span>
      {shown && (
        <div className="stack tight">
          <Lines lines={details} />
        </div>
      )}
    </li>
  );
}
