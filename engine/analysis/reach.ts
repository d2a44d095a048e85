import type { Replay } from "../core/replay.ts";

/**
 * Whether a failed check stopped the analysis before the episode's end. It did not where every tick
 * agrees with our simulation, and only the recorded results differ.
 */
export function stopsEarly(replay: Replay): boolean {
  if (replay.status !== "diverged") return false;
  const cursor = replay.cursor();
  const { ended, tick } = cursor.seek(replay.findings.through);
  return !(ended && cursor.trusted && tick >= (replay.episode.recordedTicks ?? tick));
}
