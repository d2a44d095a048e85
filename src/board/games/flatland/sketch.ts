import type { Pose } from "../../geometry.ts";
import type { Easel } from "../../scene.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { TrackLayout } from "./layout.ts";
import type { Signage } from "./signage.ts";

/** What every part of one draw of the railway needs. */
export interface Sketch {
  easel: Easel;
  layout: TrackLayout;
  signage: Signage;
  palette: Palette;
  /** Where each train is drawn: on the track, or on its station's plate while it waits. */
  poses: Map<number, Pose>;
}
