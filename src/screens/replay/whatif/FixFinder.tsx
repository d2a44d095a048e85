import { isEqual } from "es-toolkit";
import { Search } from "lucide-react";
import { create } from "zustand";
import { counted } from "../../../../engine/text/prose.ts";
import { formatEdit } from "../../../../engine/core/edit.ts";
import type { SearchOptions, SearchProgress } from "../../../../engine/core/experiments.ts";
import { getState, tell, useStore } from "../../../app/state/store.ts";
import { Select } from "../../../ui/controls.tsx";
import { Text } from "../../../ui/Prose.tsx";
import { parentOf, slowQueue } from "../../../app/worker/job-queue.ts";
import { latestOnly } from "../../../app/worker/latest.ts";
import { tryEdits } from "./editing.ts";
import type { WhatIfProps } from "./types.ts";

interface SearchState extends SearchOptions {
  status: "idle" | "running" | "done" | "cancelled";
  progress: SearchProgress | null;
}

/** Outside the component, so that a search goes on while another panel is read. */
const useSearch = create<SearchState>(() => ({ seat: null, changes: 1, status: "idle", progress: null }));

const searching = latestOnly((message) => {
  useSearch.setState({ status: "idle" });
  tell(message, "error");
});

function stopSearch(changes: Partial<SearchState>): void {
  searching.stop();
  useSearch.setState(changes);
}

useStore.subscribe(
  (state, previous) =>
    state.base?.timeline === previous.base?.timeline || stopSearch({ status: "idle", progress: null }),
);

function startSearch(): void {
  const episode = getState().base?.timeline.episode;
  if (!episode) return;
  const { seat, changes } = useSearch.getState();
  useSearch.setState({ status: "running", progress: null });
  void searching.run(async (signal) => {
    const progress = await slowQueue.run("search", [parentOf(episode), { seat, changes }], {
      signal,
      onProgress: (steps) => useSearch.setState({ progress: steps.at(-1) }),
    });
    useSearch.setState({ status: "done", progress });
  });
}

export function FixFinder({ recording, experiments }: WhatIfProps) {
  const { seat, changes, status, progress } = useSearch();
  const edits = useStore((state) => state.edits);
  const seats = recording.episode.seats.map(({ alias }, index): [number, string] => [index, `Only ${alias}`]);
  return (
    <section>
      <div className="row wrap">
        <Select
          label="Whose decisions may change"
          value={seat}
          options={[[null, "Any seat"], ...seats]}
          onChange={(chosen) => useSearch.setState({ seat: chosen })}
        />
        <Select
          label="Most changes"
          value={changes}
          options={[1, 2, 3, 4].map((count) => [count, counted(count, "change")])}
          onChange={(chosen) => useSearch.setState({ changes: chosen })}
        />
        {status === "running" ? (
          <button className="button" onClick={() => stopSearch({ status: "cancelled" })}>
            Cancel
          </button>
        ) : (
          <button className="button primary" onClick={startSearch}>
            <Search size={14} aria-hidden /> Search
          </button>
        )}
      </div>
      {status === "running" && <progress aria-label="Searching" value={progress?.done ?? 0} />}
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
              <button aria-pressed={isEqual(typed, edits)} onClick={() => tryEdits(fix.edits)}>
                {fix.edits.map((edit, index) => (
                  <b key={index}>
                    <Text prose={experiments.describeEdit(recording.episode, edit)} inert />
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
