import { useMemo } from "react";
import type { PostMortem } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { standingOf } from "../../../../engine/core/standing.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { useReplay } from "../../../app/hooks.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";
import { ButtonTo, Lines, Text } from "../Prose.tsx";
import { IncidentList } from "./IncidentList.tsx";
import { ReviewSummary, useReview } from "./review.tsx";

export function SummaryPanel() {
  const replay = useReplay();
  const review = useReview(replay);
  const analysed = replay.trusts(0);
  const diagnosis = async () =>
    (await import("../../../../engine/report/diagnosis.ts")).diagnosisMarkdown(replay, review);
  return (
    <div className="panel">
      {replay.diverged && (
        <section className="callout severe-callout">
          <Lines lines={standingOf(replay).lines} />
        </section>
      )}
      {analysed && <Verdict replay={replay} />}
      {analysed && <IncidentList replay={replay} />}
      <div className="row wrap">
        <CopyButton label="Copy diagnosis" text={diagnosis} />
      </div>
    </div>
  );
}

function Verdict({ replay }: { replay: Replay }) {
  const { headline, verdict, outcome, causes, failures } = useMemo(
    () => replay.explainer.postMortem(),
    [replay],
  );
  const dearest = Math.max(1, ...causes.map(({ cost }) => cost));
  return (
    <>
      <section>
        <h2 className="headline" data-verdict={verdict}>
          <Text prose={headline} />
        </h2>
        <Lines lines={outcome} />
        <ReviewSummary replay={replay} />
      </section>
      {causes.length > 0 && (
        <section>
          <h2 className="eyebrow">Where the time went</h2>
          <ol className="causes">
            {causes.map((cause, index) => (
              <CauseItem key={index} cause={cause} share={cause.cost / dearest} />
            ))}
          </ol>
        </section>
      )}
      <section>
        <h2 className="eyebrow">Failures</h2>
        {failures.length > 0 ? (
          <Lines lines={failures} />
        ) : (
          <p className="muted">
            {replay.findings.through < replay.ticks
              ? `Nothing failed up to tick ${replay.findings.through}, where the analysis stops.`
              : "Nothing failed between the policies and the game."}
          </p>
        )}
      </section>
    </>
  );
}

function CauseItem({ cause, share }: { cause: PostMortem["causes"][number]; share: number }) {
  const { rules } = useReplay();
  return (
    <li>
      <ButtonTo className="cause-title" to={{ tick: cause.tick, ref: cause.ref ?? undefined }}>
        <b>
          <Text prose={cause.title} inert />
        </b>
        <span className="muted">{counted(cause.cost, `${rules.unitNoun}-tick`)}</span>
        <span className="cost-bar" style={{ width: `${100 * share}%` }} />
      </ButtonTo>
      <p>
        <Text prose={cause.text} />
      </p>
    </li>
  );
}
