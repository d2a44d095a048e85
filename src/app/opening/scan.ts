import { delay, noop } from "es-toolkit";
import type { Replay } from "../../../engine/core/replay.ts";
import { quickThread } from "../worker/threads.ts";

/** A worker takes about this long to start, and most scans are over sooner. A longer one is left to it. */
const ON_PAGE_MS = 160;
const SLICE_MS = 20;

interface Preview {
  /** The tick that the user is waiting to see. */
  tick: number;
  canShow(tick: number): boolean;
  /** Called each time that more can be shown. On the page, the scan waits for it. */
  show(): Promise<unknown>;
}

/** Scans a replay: on the page while that is the quicker way, and otherwise in the worker. */
export async function scanReplay(replay: Replay, signal: AbortSignal, preview?: Preview): Promise<void> {
  const show = async () => preview?.canShow(0) && preview.show();
  if (await scanOnPage(replay, signal, () => preview?.canShow(preview.tick) ?? false, show)) return;
  const result = await quickThread.run("scan", [replay.episode], {
    signal,
    onProgress(steps) {
      for (const step of steps) replay.extend(step);
      // A failure to show it comes again when the scan has ended, and is reported then.
      show().catch(noop);
    },
  });
  replay.complete(result);
}

/** Shows the wanted tick as soon as it may. False if the time runs out before the end. */
async function scanOnPage(
  replay: Replay,
  signal: AbortSignal,
  isReached: () => boolean,
  show: Preview["show"],
) {
  const steps = replay.scan();
  // The worker would begin again at tick 0, so a scan that is past half way is given time to end here.
  const allowedMs = () => ON_PAGE_MS * (2 * replay.lastSimulatedTick > replay.ticks ? 2 : 1);
  for (let spentMs = 0, sliceEndMs = SLICE_MS; spentMs < allowedMs();) {
    const wasShort = !isReached();
    const start = performance.now();
    if (steps.next().done) return true;
    spentMs += performance.now() - start;

    if (wasShort && isReached()) await show();
    if (spentMs < sliceEndMs) continue;
    sliceEndMs = spentMs + SLICE_MS;
    await delay(0);
    signal.throwIfAborted();
  }
  await show();
  return false;
}
