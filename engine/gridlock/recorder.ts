import type { Recorder } from "../replay/recorder.ts";
import { revised, type GridlockEpisode } from "./episode.ts";
import { keyframeOf, vanBytesOf } from "./format/keyframes.ts";
import { packEpisode, unpackEpisode } from "./format/pack.ts";
import { episodeToFile } from "./format/write.ts";
import { playBaselines } from "./play.ts";
import { resultsOf } from "./results.ts";
import { KEYFRAME_TICKS } from "./rules/config.ts";
import { GridlockSimulation } from "./rules/simulation.ts";
import type { GridlockTypes } from "./types.ts";

function record(original: GridlockEpisode): GridlockEpisode {
  const simulation = new GridlockSimulation(revised(original, {}));
  const keyframes = [];
  const vanBytes = [];
  for (;;) {
    simulation.settle();
    keyframes.push(keyframeOf(simulation.state));
    vanBytes.push(vanBytesOf(simulation.state));
    if (simulation.ended) break;
    simulation.playUntil(simulation.tick + KEYFRAME_TICKS);
  }
  return revised(original, {
    checks: { keyframes, vanBytes: vanBytes.join(""), results: resultsOf(simulation) },
  });
}

export const gridlockRecorder: Recorder<GridlockTypes> = {
  play: (options) => record(playBaselines(options)),
  record,
  write: episodeToFile,
  pack: packEpisode,
  unpack: unpackEpisode,
};
