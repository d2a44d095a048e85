import { delay } from "es-toolkit";
import { Replay } from "../../../engine/core/replay.ts";
import { scan, type ScanResult } from "../../../engine/core/scan.ts";
import type { Run } from "../state/run.ts";
import { quickQueue } from "../worker/job-queue.ts";
import type { Loaded } from "./load.ts";

/** A worker takes about this long to start, and most scans are over sooner. A longer one is left to it. */
const ON_PAGE_MS = 160;
const SLICE_MS = 20;

interface Preview {
  /** The tick that the user is waiting to see. */
  tick: number;
  /** Gets the run each time that more of it can be shown. The scan waits for it. */
  show(run: Run): Promise<void>;
}

/** Scans an episode: on the page while that is the quicker way, and otherwise in the worker. */
export async function scanRun(
  { name, game, episode }: Loaded,
  signal: AbortSignal,
  preview?: Preview,
): Promise<Run & { replay: Replay }> {
  const timeline = new Replay(game, episode, { name });
  const showSoFar = async () => {
    if (timeline.trustedThrough >= 0) await preview?.show({ name, timeline, replay: null });
  };
  const result =
    (await scanOnPage(game, timeline, signal, preview?.tick ?? Infinity, showSoFar)) ??
    (await quickQueue.run("scan", [episode], {
      signal,
      onProgress(steps) {
        for (const step of steps) timeline.extend(step);
        void showSoFar();
      },
    }));
  return { name, timeline, replay: timeline.complete(result) };
}

/** Shows the wanted tick as soon as it has passed its check. Null if the time runs out before the end. */
async function scanOnPage(
  game: Loaded["game"],
  timeline: Replay,
  signal: AbortSignal,
  wantedTick: number,
  show: () => Promise<void>,
): Promise<ScanResult | null> {
  const steps = scan(game, timeline.episode);
  for (let spentMs = 0, sliceEndMs = SLICE_MS; spentMs < ON_PAGE_MS;) {
    const wasShort = timeline.trustedThrough < wantedTick;
    const start = performance.now();
    const step = steps.next();
    if (step.done) return step.value;
    timeline.extend(step.value);
    spentMs += performance.now() - start;

    if (timeline.trustedThrough < wantedTick) continue;
    if (wasShort) await show();
    if (spentMs < sliceEndMs) continue;
    sliceEndMs = spentMs + SLICE_MS;
    await delay(0);
    signal.throwIfAborted();
  }
  await show();
  return null;
}
