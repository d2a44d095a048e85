import { isEqual } from "es-toolkit";
import { Search } from "lucide-react";
import { useController, useTask } from "../../../app/hooks.ts";
import { Paragraph } from "../Prose.tsx";
import { Fixes } from "../whatif/FixFinder.tsx";

/** The one change to this decision that would have gained the most. */
export function BestAlternative({ turn, seat }: { turn: number; seat: number }) {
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
      {asked && result && (
        <>
          <Fixes fixes={result.fixes.slice(0, 1)} />
          <Paragraph className="muted" prose={result.note} />
        </>
      )}
    </section>
  );
}
