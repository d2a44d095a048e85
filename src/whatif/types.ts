import type { Replay } from "../../engine/replay/replay.ts";
import type { Hindsight } from "../../engine/whatif/hindsight.ts";

/** What each part of the what-if panel works from. */
export interface WhatIfProps {
  recording: Replay;
  hindsight: Hindsight;
}
