import { isEqual } from "es-toolkit";
import { Search } from "lucide-react";
import type { SearchProgress } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useTask } from "../../../app/hooks.ts";
import { Text } from "../Prose.tsx";
import { useExperiments } from "../use-review.ts";
import { Fixes } from "../whatif/FixFinder.tsx";

/** The one change to this decision that would have gained the most. */
export function BestAlternative({ base, turn, seat }: { base: Replay; turn: number; seat: number }) {
  const { tasks, playback } = useController();
  const { status, options, result } = useTask(tasks.alternative);
  const question = { seat, turn, changes: 1 };
  const asked = isEqual(options, [question]) && status !== "idle";
  const ask = () => {
    playback.pause();
    void tasks.alternative.start(question);
  };
  return (
    <section data-testid="alternative">
      <div className="row">
        <button className="button" aria-disabled={asked} onClick={asked ? undefined : ask}>
          <Search size={14} aria-hidden /> Find the best alternative
        </button>
      </div>
      {asked && !result && <progress aria-label="Searching" />}
      {asked && result && <Answer base={base} result={result} />}
    </section>
  );
}

function Answer({ base, result }: { base: Replay; result: SearchProgress }) {
  const experiments = useExperiments();
  return (
    <>
      {experiments && <Fixes fixes={result.fixes.slice(0, 1)} base={base} experiments={experiments} />}
      <p className="muted">
        <Text prose={result.note} />
      </p>
    </>
  );
}
