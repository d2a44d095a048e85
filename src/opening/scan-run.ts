import { Replay } from "../../engine/replay/replay.ts";
import { Timeline } from "../../engine/replay/timeline.ts";
import type { Run } from "../state/run.ts";
import { quickLane } from "../worker/lane.ts";
import type { Loaded } from "./load.ts";

/** Scans an episode in the worker. `onProgress` gets it as soon as some of it can be shown. */
export async function scanRun(
  { name, game, episode }: Loaded,
  signal: AbortSignal,
  onProgress?: (run: Run) => void,
): Promise<Run & { replay: Replay }> {
  const timeline = new Timeline(game, episode);
  const result = await quickLane.run("scan", [episode], {
    signal,
    onProgress(steps) {
      for (const step of steps) timeline.extend(step);
      if (timeline.trustedThrough >= 0) onProgress?.({ name, timeline, replay: null });
    },
  });
  return { name, timeline, replay: new Replay(timeline, result) };
}
