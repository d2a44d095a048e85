import { isEqual } from "es-toolkit";
import { Search } from "lucide-react";
import { formatEdit } from "../../../../engine/core/edit.ts";
import type { Experiments } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { Select } from "../../../ui/controls.tsx";
import { Text } from "../Prose.tsx";

export function FixFinder({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { tasks, editing, setSearch } = useController();
  const seat = useSelect((state) => state.fixSeat);
  const changes = useSelect((state) => state.fixChanges);
  const { status, steps, result } = useTask(tasks.search);
  const running = status === "running";
  const progress = result ?? steps.at(-1);
  const edits = useSelect((state) => state.edits);
  const seats = base.episode.seats.map(({ alias }, index): [number, string] => [index, `Only ${alias}`]);
  return (
    <section>
      <div className="row wrap">
        <Select
          label="Whose decisions may change"
          value={seat}
          options={[[null, "Any seat"], ...seats]}
          onChange={(chosen) => setSearch({ fixSeat: chosen })}
        />
        <Select
          label="Most changes"
          value={changes}
          options={[1, 2, 3, 4].map((count) => [count, counted(count, "change")])}
          onChange={(chosen) => setSearch({ fixChanges: chosen })}
        />
        <button
          className="button primary"
          aria-disabled={running}
          onClick={() => void (running || tasks.search.start({ seat, changes }))}
        >
          <Search size={14} aria-hidden /> Search
        </button>
      </div>
      {running && (
        <div className="row">
          <progress className="grow" aria-label="Searching" value={progress?.done ?? 0} />
          <button className="button" onClick={tasks.search.cancel}>
            Cancel
          </button>
        </div>
      )}
      <p className="muted" data-testid="search-note" data-status={status}>
        {status === "idle" && "Re-simulates the episode with one small change after another, and ranks them."}
        {status === "cancelled" && "Cancelled: these are only the best found so far. "}
        {progress && status !== "cancelled" && <Text prose={progress.note} />}
      </p>
      <ol className="fixes">
        {progress?.fixes.map((fix) => {
          const typed = fix.edits.map(formatEdit);
          return (
            <li key={typed.join(" ")}>
              <button aria-pressed={isEqual(typed, edits)} onClick={() => editing.tryFix(fix.edits)}>
                {fix.edits.map((edit, index) => (
                  <b key={index}>
                    <Text prose={experiments.describeEdit(base.episode, edit)} inert />
                  </b>
                ))}
                <span className="muted">
                  <Text prose={fix.text} inert />
                </span>
                {fix.effect && (
                  <small className={fix.effect.detectable ? undefined : "muted"}>
                    <Text prose={fix.effect.text} inert />
                  </small>
                )}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
