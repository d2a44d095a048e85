import { groupBy, isEqual } from "es-toolkit";
import { Search } from "lucide-react";
import { formatEdit } from "../../../../engine/core/edit.ts";
import type { Dial, Experiments, Fix } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { useController, useSelect, useTask } from "../../../app/hooks.ts";
import { Select } from "../../../ui/controls.tsx";
import { Delta } from "../../../ui/labels.tsx";
import { Text } from "../Prose.tsx";
import { TryButton } from "../TryButton.tsx";
import { useExperiments } from "../use-review.ts";
import "./whatif.css";

/** A longer fix is told by its first changes. */
const MOST_EDITS_TOLD = 4;

export function FixFinder({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { tasks, choose } = useController();
  const seat = useSelect((state) => state.fixSeat);
  const wanted = useSelect((state) => state.fixChanges);
  const hasBest = experiments.kind === "team";
  const changes = wanted === "best" && !hasBest ? 1 : wanted;
  const sizes = [1, 2, 3, 4].map((count): [typeof wanted, string] => [count, counted(count, "change")]);
  if (hasBest) sizes.push(["best", "Best play"]);
  const { status, steps, result } = useTask(tasks.search);
  const running = status === "running";
  const progress = result ?? steps.at(-1);
  const seats = base.episode.seats.map(({ alias }, index): [number, string] => [index, `Only ${alias}`]);
  return (
    <section>
      <div className="row wrap">
        <Select
          label="Whose decisions may change"
          value={seat}
          options={[[null, "Any seat"], ...seats]}
          onChange={(chosen) => choose({ fixSeat: chosen })}
        />
        <Select
          label="Most changes"
          value={changes}
          options={sizes}
          onChange={(chosen) => choose({ fixChanges: chosen })}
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
      <Fixes fixes={progress?.fixes ?? []} />
      {progress?.dials && <Dials dials={progress.dials} />}
    </section>
  );
}

export function Fixes({ fixes }: { fixes: Fix[] }) {
  const { editing, state } = useController();
  const experiments = useExperiments();
  const edits = useSelect((state) => state.edits);
  if (!experiments) return null;
  return (
    <ol className="fixes">
      {fixes.map((fix) => {
        const typed = fix.edits.map(formatEdit);
        const untold = typed.length - MOST_EDITS_TOLD;
        return (
          <li key={typed.join(" ")}>
            <button
              className="tile"
              aria-pressed={isEqual(typed, edits)}
              data-once
              onClick={() => editing.tryFix(fix.edits)}
            >
              {fix.edits.slice(0, MOST_EDITS_TOLD).map((edit, index) => (
                <b key={index}>
                  <Text prose={experiments.describeEdit(state.base.episode, edit)} inert />
                </b>
              ))}
              {untold > 0 && <b>and {counted(untold, "more change")}</b>}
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
  );
}

/** What the search learned of each setting, seat by seat. Each value that it tried can be watched. */
function Dials({ dials }: { dials: Dial[] }) {
  const { state } = useController();
  const bySeat = Object.values(groupBy(dials, ({ seat }) => seat));
  return bySeat.map((own) => (
    <details key={own[0].seat} className="dials" open={bySeat.length === 1}>
      <summary>
        <b>What each dial does</b> for {state.base.episode.seats[own[0].seat].alias}
      </summary>
      {own.map(({ subject, label, verdict, tried, text }) => (
        <div key={subject} className="stack tight">
          <p className="row spread">
            <b>{label}</b> <span className={verdict === "helps" ? "good" : "muted"}>{verdict}</span>
          </p>
          <small className="muted">
            <Text prose={text} />
          </small>
          <p className="row tight wrap">
            {tried.map(({ edit, gain }) => (
              <TryButton
                key={formatEdit(edit)}
                edits={[edit]}
                className="button small"
                title={`Try ${formatEdit(edit)}`}
              >
                {edit.value} <small className="muted">turn {edit.turn}</small> <Delta value={gain} />
              </TryButton>
            ))}
          </p>
        </div>
      ))}
    </details>
  ));
}
