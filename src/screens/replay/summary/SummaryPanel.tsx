import { Eye } from "lucide-react";
import { useMemo } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { trustOf } from "../../../../engine/core/trust.ts";
import { useController, useReplay, useSelect, useTask } from "../../../app/hooks.ts";
import { Lines, Paragraph, Text } from "../Prose.tsx";
import { ChipKey } from "../scores/looks.tsx";
import { CopyDiagnosis } from "../share/CopyDiagnosis.tsx";
import { Commentary } from "../stage/Feed.tsx";
import { useReview, useReviewOf } from "../use-review.ts";
import { BestPlay } from "./BestPlay.tsx";
import { Details, FailuresFlag } from "./Details.tsx";
import { Fates, Lead } from "./Leads.tsx";
import { Lessons } from "./Lessons.tsx";
import { Stories } from "./Stories.tsx";
import "./summary.css";

export function SummaryPanel() {
  const replay = useReplay();
  const { status } = useTask(useController().tasks.review);
  if (useSelect((state) => state.watching)) return <Introduction replay={replay} />;
  return (
    <div className="panel summary" aria-busy={status === "idle" || status === "running"}>
      {replay.diverged && (
        <section className="callout severe-callout">
          <Lines lines={trustOf(replay).lines} />
        </section>
      )}
      {replay.trusts(0) ? <Account replay={replay} /> : <CopyDiagnosis />}
    </div>
  );
}

/** What a spectator needs, with nothing of how it ends. */
function Introduction({ replay }: { replay: Replay }) {
  const { showPanel } = useController();
  return (
    <div className="panel introduction">
      <section>
        <h2 className="headline">You are watching {replay.rules.title}</h2>
        <p>{replay.explainer.dashboard.goal}</p>
      </section>
      <section>
        <h3 className="eyebrow">On the scoreboard</h3>
        <ChipKey />
      </section>
      <section>
        <p className="muted">Click any {replay.rules.unitNoun} to learn what it is doing, and why.</p>
        <button className="button" onClick={() => showPanel("summary")}>
          <Eye size={14} aria-hidden /> Show the result
        </button>
      </section>
      <section>
        <h3 className="eyebrow">So far</h3>
        <Commentary replay={replay} />
      </section>
    </div>
  );
}

function Account({ replay }: { replay: Replay }) {
  const postMortem = useMemo(() => replay.explainer.postMortem(), [replay]);
  const base = useSelect((state) => state.base);
  const review = useReviewOf(replay);
  // Beside a what-if the open replay's lessons stay, so that one after another can be tried.
  const found = useReview();
  const isWhatIf = replay.origin.parent === base;
  const advises = replay === base || isWhatIf;
  const verdict = review.kind === "team" ? review.possible : review.headline;
  const margin = review.kind === "rivals" && review.margins.find(({ featured }) => featured);
  return (
    <>
      <section>
        {isWhatIf && <p className="eyebrow accent">What-if</p>}
        <h2 className="headline" data-verdict={postMortem.verdict}>
          <Text prose={postMortem.headline} />
        </h2>
        {verdict.length > 0 && <Paragraph className="possible" prose={verdict} />}
        {postMortem.failures.length > 0 && <FailuresFlag />}
        <div className="row wrap">
          {advises && found.kind === "team" && <BestPlay review={found} />}
          <CopyDiagnosis />
        </div>
      </section>
      {margin && <Lead replay={replay} margin={margin} />}
      {postMortem.fates && <Fates replay={replay} fates={postMortem.fates} />}
      {advises && <Lessons lessons={found.lessons} titled={isWhatIf} />}
      {replay === base && <ReviewProgress done={review.done} />}
      {replay.explainer.dashboard.stories().length > 0 && replay.findings.through > 0 && (
        <Stories replay={replay} />
      )}
      <Details {...{ replay, postMortem, review }} />
    </>
  );
}

function ReviewProgress({ done }: { done: number }) {
  const { review } = useController().tasks;
  const { status, options } = useTask(review);
  if (status === "done" || !options) return null;
  return (
    <div className="row review-progress muted">
      {status === "running" ? "Reviewing" : "The review is unfinished."}
      {status === "running" && <progress className="grow" aria-label="Reviewing" value={done} />}
      <button
        className="link"
        onClick={status === "running" ? review.cancel : () => void review.start(...options)}
      >
        {status === "running" ? "Cancel" : "Start again"}
      </button>
    </div>
  );
}
