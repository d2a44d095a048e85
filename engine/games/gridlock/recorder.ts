import type { Recorder } from "../../core/recorder.ts";
import { revised, type GridlockEpisode } from "./episode.ts";
import { keyframeOf } from "./format/keyframes.ts";
import { packEpisode, unpackEpisode } from "./format/pack.ts";
import { episodeToFile } from "./format/write.ts";
import { playBaselines } from "./play.ts";
import { resultsOf } from "./results.ts";
import { KEYFRAME_TICKS } from "./rules/config.ts";
import { GridlockSimulation } from "./rules/simulation.ts";
import { vanWords } from "./rules/vans.ts";
import type { GridlockTypes } from "./types.ts";

function record(original: GridlockEpisode): GridlockEpisode {
  const simulation = new GridlockSimulation(revised(original, {}));
  const { state } = simulation;
  const keyframes = [];
  const vans = new Int32Array((Math.ceil(original.tickCount / KEYFRAME_TICKS) + 1) * state.vanCount);
  for (;;) {
    simulation.settle();
    const words = vanWords(state);
    vans.set(words, keyframes.length * state.vanCount);
    keyframes.push(keyframeOf(state, words));
    if (simulation.ended) break;
    simulation.playUntil(simulation.tick + KEYFRAME_TICKS);
  }
  return revised(original, {
    checks: { keyframes, vans, results: resultsOf(simulation) },
  });
}

export const gridlockRecorder: Recorder<GridlockTypes> = {
  play: (options) => record(playBaselines(options)),
  record,
  write: episodeToFile,
  pack: packEpisode,
  unpack: unpackEpisode,
};
