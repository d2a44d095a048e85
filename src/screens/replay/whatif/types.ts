import type { Replay } from "../../../../engine/core/replay.ts";
import type { Experiments } from "../../../../engine/core/experiments.ts";

/** What each part of the what-if panel works from. */
export interface WhatIfProps {
  recording: Replay;
  experiments: Experiments;
}
