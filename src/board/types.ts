import type { Annotation } from "../../engine/core/annotation.ts";
import type { Queue } from "../../engine/core/explainer.ts";
import type { Findings } from "../../engine/core/findings.ts";
import type { GameTypes } from "../../engine/core/game.ts";
import type { Replay, TickView } from "../../engine/core/replay.ts";
import type { Ref } from "../../engine/text/prose.ts";
import type { Palette } from "../ui/theme/palette.ts";
import type { Point } from "./geometry.ts";

/** Everything that decides what a board shows. The same picture always gives the same pixels. */
export interface Picture<T extends GameTypes = GameTypes> {
  replay: Replay<T>;
  /** Null until the scan ends. */
  findings: Findings<T["details"]> | null;
  subject: TickView<T>;
  /** How far the clock is past the tick, from 0 to 1. Null when paused: units sit on their cells. */
  fraction: number | null;
  /** Another replay's units on the same map, drawn as outlines where they differ. */
  ghost: T["simulation"] | null;
  selection: Ref | null;
  /** A queue to number in place of the one that the selection is in now. */
  queue?: Queue | null;
  hover: Ref | null;
  /** Keep the selection in the middle of the view. */
  follow: boolean;
  /** Ids of the layers that are on. */
  layers: readonly string[];
  /** Places ringed over the map, which take clicks before anything else. */
  spots: readonly Pickable[];
  /** Drawn over all else. They may come from a policy log, so no picture that is saved has them. */
  annotations?: readonly Annotation[];
  palette: Palette;
}

export interface Pickable {
  ref: Ref;
  /** From 0 to 1 for a hot spot, which grows with it. Null for a place offered as a choice. */
  heat: number | null;
}

/** The middle of the view as a share of the map's width and height, and the zoom as a multiple of fit. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export interface BoardEvents {
  /** `at` is in CSS pixels from the board's corner. */
  onHover(ref: Ref | null, at: Point): void;
  onPick(ref: Ref | null): void;
  /** The user moved the camera. Null is fit. */
  onCamera(camera: Camera | null, cause: "pan" | "zoom"): void;
  /** The board needs `draw` called again: it was resized, or the camera moved. */
  onStale(): void;
  /** The WebGL context was lost. The board mends itself. */
  onLost(): void;
  /** No renderer could be had in place of the last. */
  onFailure(error: unknown): void;
}

export type RendererName = "webgl" | "canvas";

export interface Layer {
  id: string;
  label: string;
  /** On until the user says otherwise. */
  initial: boolean;
}

export interface LegendEntry {
  label: string;
  swatch: ImageBitmap;
}
