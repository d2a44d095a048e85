import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import type { Area, Pose } from "../../geometry.ts";
import type { Easel } from "../../scene.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { CityLayout } from "./layout.ts";

/** What every part of one draw of the city needs. */
export interface Sketch {
  easel: Easel;
  episode: GridlockTypes["episode"];
  layout: CityLayout;
  palette: Palette;
  /** By van: where it is drawn, or null in its depot. */
  poses: (Pose | null)[];
  /** The selected van's tag, which cards keep clear of. */
  tag: Area | null;
}
