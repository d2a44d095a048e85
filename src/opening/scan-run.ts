import { Replay } from "../../engine/replay/replay.ts";
import { scan, type ScanResult } from "../../engine/replay/scan.ts";
import { Timeline } from "../../engine/replay/timeline.ts";
import type { Run } from "../state/run.ts";
import { quickLane } from "../worker/lane.ts";
import type { Loaded } from "./load.ts";

/** About what a worker takes to start. A scan that needs longer to reach its tick is left to the worker. */
const HEAD_START_MS = 80;

interface Preview {
  /** The tick that the user is waiting to see. */
  tick: number;
  /** Gets the run each time that more of it can be shown. The worker waits for the first call to end. */
  show(run: Run): Promise<void>;
}

/** Scans an episode in the worker. For a preview, the page first checks as far as that tick by itself. */
export async function scanRun(
  { name, game, episode }: Loaded,
  signal: AbortSignal,
  preview?: Preview,
): Promise<Run & { replay: Replay }> {
  const timeline = new Timeline(game, episode);
  const showSoFar = () => timeline.trustedThrough >= 0 && preview?.show({ name, timeline, replay: null });

  let result = preview && headStart(timeline, preview.tick);
  if (!result) {
    await showSoFar();
    result = await quickLane.run("scan", [episode], {
      signal,
      onProgress(steps) {
        for (const step of steps) timeline.extend(step);
        void showSoFar();
      },
    });
  }
  return { name, timeline, replay: new Replay(timeline, result) };
}

function headStart(timeline: Timeline, tick: number): ScanResult | undefined {
  const steps = scan(timeline.game, timeline.episode);
  const deadline = performance.now() + HEAD_START_MS;
  while (timeline.trustedThrough < tick && performance.now() < deadline) {
    const step = steps.next();
    if (step.done) return step.value;
    timeline.extend(step.value);
  }
}
