import { useEffect } from "react";
import { create } from "zustand";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Insight } from "../../../../engine/core/experiments.ts";
import { tell, useStore } from "../../../app/state/store.ts";
import { Text } from "../../../ui/Prose.tsx";
import { tryEdits } from "../whatif/editing.ts";
import { parentOf, slowQueue } from "../../../app/worker/job-queue.ts";
import { latestOnly } from "../../../app/worker/latest.ts";

const NONE: Insight[] = [];

/** The open recording's insights so far. They outlast the panel that asked for them. */
const useFound = create<{ replay: Replay | null; insights: Insight[] }>(() => ({
  replay: null,
  insights: NONE,
}));
const working = latestOnly((message) => tell(`Re-simulating failed: ${message}`, "error"));

function workOn(replay: Replay | null): void {
  if (useFound.getState().replay === replay) return;
  working.stop();
  useFound.setState({ replay, insights: NONE });
  if (!replay) return;
  const onProgress = (steps: (Insight | null)[]) => {
    const fresh = steps.filter((step) => step !== null);
    if (fresh.length > 0) useFound.setState(({ insights }) => ({ insights: [...insights, ...fresh] }));
  };
  void working.run((signal) => slowQueue.run("insights", [parentOf(replay.episode)], { signal, onProgress }));
}

useStore.subscribe((state, previous) => state.base?.timeline === previous.base?.timeline || workOn(null));

/** What re-simulation has shown so far. Only the open recording is searched, not its what-ifs. */
export function useInsights(replay: Replay): Insight[] {
  const isBase = useStore((state) => state.base?.replay === replay);
  useEffect(() => {
    if (isBase) workOn(replay);
  }, [replay, isBase]);
  return useFound((found) => (found.replay === replay ? found.insights : NONE));
}

export function InsightLines({ insights, incident }: { insights: Insight[]; incident: number | null }) {
  return insights
    .filter((insight) => insight.incident === incident)
    .map(({ text, edits }, index) => (
      <p key={index} className="insight">
        <Text prose={text} />{" "}
        {edits.length > 0 && (
          <button className="link" onClick={() => tryEdits(edits)}>
            Try this fix
          </button>
        )}
      </p>
    ));
}
