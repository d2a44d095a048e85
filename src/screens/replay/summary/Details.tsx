import { ChevronRight, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import type { PostMortem } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { dropsOf, dropWords, type Drop, type Miss, type Review } from "../../../../engine/core/review.ts";
import { counted, numeral } from "../../../../engine/text/prose.ts";
import { useController } from "../../../app/hooks.ts";
import { isFramed } from "../../../ui/dom.ts";
import { useFold } from "../folds.tsx";
import { IncidentList } from "../panels/IncidentList.tsx";
import { ButtonTo, Lines, Paragraph, Text } from "../Prose.tsx";
import { TryButton } from "../TryButton.tsx";
import { hindsightOf } from "../use-review.ts";
import { LEADING_LESSONS, LessonList } from "./Lessons.tsx";

type DetailsProps = { replay: Replay; postMortem: PostMortem; review: Review };

/** All that the Summary tells only on request. */
export function Details({ replay, postMortem, review }: DetailsProps) {
  const { outcome, causes, failures, unavoidable = [] } = postMortem;
  const { rules, incidents, findings } = replay;
  const further = review.lessons.slice(LEADING_LESSONS);
  const misses = review.kind === "team" ? review.misses : [];
  const otherLeads = review.kind === "rivals" ? review.margins.filter(({ featured }) => !featured) : [];
  const drops = dropsOf(hindsightOf(review));
  return (
    <div className="folds">
      {further.length > 0 && (
        <Fold id="lessons" title="More lessons" count={further.length}>
          <LessonList lessons={further} />
        </Fold>
      )}
      <Fold id="result" title="Result">
        <Lines lines={outcome} />
        <Lines lines={otherLeads.map(({ text }) => text)} />
      </Fold>
      {misses.length + causes.length + unavoidable.length > 0 && (
        <Fold id="causes" title="Causes">
          <Misses misses={misses} />
          {causes.length > 0 && <h3 className="eyebrow">Where the time went</h3>}
          <Delays causes={causes} noun={`${rules.unitNoun}-tick`} />
          {unavoidable.map(({ title, text }, index) => (
            <p key={index}>
              <b>
                <Text prose={title} />.
              </b>{" "}
              <Text prose={text} />
            </p>
          ))}
        </Fold>
      )}
      {review.kind === "team" && review.limits.length + drops.length > 0 && (
        <Fold id="hindsight" title="Hindsight">
          {review.limits.length > 0 && <Paragraph prose={review.limits} />}
          <DropList drops={drops} noun={rules.scoreNoun} />
        </Fold>
      )}
      <Fold id="failures" title="Failures" alert={failures.length > 0}>
        <Lines lines={failures} />
        {failures.length === 0 && (
          <p className="muted">
            {findings.through < replay.ticks
              ? `Nothing failed up to tick ${numeral(findings.through)}, where the analysis stops.`
              : "Nothing failed between the policies and the game."}
          </p>
        )}
      </Fold>
      {incidents.length > 0 && (
        <Fold id="incidents" title="Incidents" count={incidents.length}>
          <IncidentList replay={replay} />
        </Fold>
      )}
      {review.notes.length > 0 && (
        <Fold id="notes" title="Notes">
          <Lines lines={review.notes} />
        </Fold>
      )}
    </div>
  );
}

/** A policy should not be blamed for what failed around it, so that is never left below the fold. */
export function FailuresFlag() {
  const [open, toggle] = useFold("failures");
  const show = () => {
    if (!open) flushSync(toggle);
    const heading = document.querySelector<HTMLElement>("#fold-failures button");
    heading?.focus();
    // "start" would scroll a host's page as well.
    heading?.scrollIntoView({ block: isFramed ? "nearest" : "start" });
  };
  return (
    <button className="link warning row tight failures-flag" onClick={show}>
      <Unplug size={13} aria-hidden /> This episode had failures
    </button>
  );
}

function Fold(props: { id: string; title: string; count?: number; alert?: boolean; children: ReactNode }) {
  const { id, title, count = 0, alert, children } = props;
  const [open, toggle] = useFold(id);
  return (
    <section id={`fold-${id}`}>
      <h3>
        <button aria-expanded={open} onClick={toggle}>
          <ChevronRight size={14} aria-hidden /> {title}{" "}
          {count > 0 && <span className="count muted">{numeral(count)}</span>}
          {alert && <Unplug size={13} className="warning count" role="img" aria-label="There were some" />}
        </button>
      </h3>
      {open && <div className="stack">{children}</div>}
    </section>
  );
}

function Misses({ misses }: { misses: Miss[] }) {
  return misses.map(({ unit, text, edits }) => (
    <p key={unit}>
      <Text prose={text} />{" "}
      {edits.length > 0 && (
        <TryButton edits={edits} aria-label={`Try the fix for ${unit}`}>
          Try
        </TryButton>
      )}
    </p>
  ));
}

function DropList({ drops, noun }: { drops: Drop[]; noun: string }) {
  const { offerDrop } = useController();
  return (
    <ul aria-label="Drops">
      {drops.map((drop) => (
        <li key={drop.turn}>
          <button className="link" onClick={() => offerDrop(drop)}>
            Turn {drop.turn}
          </button>
          : {dropWords(drop, noun)}
        </li>
      ))}
    </ul>
  );
}

function Delays({ causes, noun }: { causes: PostMortem["causes"]; noun: string }) {
  const longest = Math.max(1, ...causes.map(({ cost }) => cost));
  return (
    <ol className="causes">
      {causes.map(({ title, text, cost, tick, ref }, index) => (
        <li key={index}>
          <ButtonTo className="cause-title" to={{ tick, ref: ref ?? undefined }}>
            <b>
              <Text prose={title} inert />
            </b>
            <span className="muted">{counted(cost, noun)}</span>
            <span className="cost-bar" style={{ width: `${(100 * cost) / longest}%` }} />
          </ButtonTo>
          <Paragraph prose={text} />
        </li>
      ))}
    </ol>
  );
}
