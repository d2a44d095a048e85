import type { GameArt } from "../../../board/scene.ts";
import type { Picture } from "../../../board/types.ts";
import { lastTickOf, subjectAt, type Run } from "../../../app/state/run.ts";
import { unfocusedRun, type State } from "../../../app/state/store.ts";
import type { View } from "../../../app/state/view.ts";
import { currentPalette } from "../../../ui/theme/preferences.ts";

const NO_SPOTS: Picture["spots"] = [];

export const layersOn = (art: GameArt, layers: View["layers"]): string[] =>
  layers ?? art.layers.filter((layer) => layer.initial).map((layer) => layer.id);

/** Ghosts need the same map, and the same settings behind it. */
export function layoutOf({ base, other, layout }: State): View["layout"] {
  if (!base || !other) return "single";
  return layout === "ghosts" && !canOverlay(base, other) ? "split" : layout;
}

export function canOverlay({ timeline: a }: Run, { timeline: b }: Run): boolean {
  return a.episode.map === b.episode.map && a.episode.variant === b.episode.variant;
}

export function pictureOf(state: State, run: Run, art: GameArt, fraction: number | null): Picture {
  const { tick, ours, selection, hover, follow } = state;
  const ghostRun = layoutOf(state) === "ghosts" ? unfocusedRun(state) : null;
  const ghost = ghostRun && subjectAt(ghostRun, tick, "board");
  // Gliding towards the next tick would show a state that is not there, or not to be trusted.
  const still = tick >= (ours ? lastTickOf(run) : run.timeline.trustedThrough);
  return {
    timeline: run.timeline,
    findings: run.replay?.findings ?? null,
    subject: subjectAt(run, tick, "board", ours),
    fraction: still ? null : fraction,
    ghost: ghost?.kind === "simulated" ? ghost.simulation : null,
    selection,
    hover,
    follow,
    layers: layersOn(art, state.layers),
    spots: state.picking?.spots ?? NO_SPOTS,
    palette: currentPalette(),
  };
}
