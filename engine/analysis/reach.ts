import type { History } from "../replay/game.ts";

/**
 * Whether a failed check stopped the analysis before the episode's end. It did not where every tick
 * agrees with our simulation, and only the recorded results differ.
 */
export function stopsEarly(history: History): boolean {
  if (history.status !== "diverged") return false;
  const cursor = history.cursor();
  const { ended, tick } = cursor.seek(history.findings.through);
  return !(ended && cursor.trusted && tick >= (history.episode.recordedTicks ?? tick));
}
