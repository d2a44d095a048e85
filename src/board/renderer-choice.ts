import { median, sum } from "es-toolkit";
import type { RendererName } from "./types.ts";

/** A renderer is judged on this much play. */
const TRIAL_MS = 1500;
const FEWEST_FRAMES = 8;
/** Fewer than 50 frames a second. */
const SLOW_FRAME_MS = 20;
/** A display that runs at 30 Hz holds both renderers to the same rate, give or take. */
const CLEAR_GAIN = 0.85;
const MOST_LOSSES = 2;

/**
 * Boards start on the canvas renderer, which is the first to a picture. WebGL gets one trial if play is slow,
 * and stays only if it does clearly better: what a browser says of its GPU is no guide.
 */
export class RendererChoice {
  name: RendererName;
  private settled: boolean;
  private frames: number[] = [];
  private canvasFrameMs = Infinity;
  private losses = 0;
  private readonly mayHaveGpu: () => boolean;

  constructor(forced: RendererName | null, mayHaveGpu: () => boolean) {
    this.name = forced ?? "canvas";
    this.settled = forced !== null;
    this.mayHaveGpu = mayHaveGpu;
  }

  /** `ms` is the time from one frame of play to the next. */
  noteFrame(ms: number): void {
    if (this.settled || this.frames.push(ms) < FEWEST_FRAMES || sum(this.frames) < TRIAL_MS) return;
    const frameMs = median(this.frames.splice(0));
    if (this.name === "webgl")
      return this.settle(frameMs < CLEAR_GAIN * this.canvasFrameMs ? "webgl" : "canvas");
    if (frameMs <= SLOW_FRAME_MS) return;
    this.canvasFrameMs = frameMs;
    if (this.mayHaveGpu()) this.name = "webgl";
    else this.settle("canvas");
  }

  /** One lost context may be a reset. After another, WebGL is not asked again. */
  noteLoss(): void {
    if (++this.losses >= MOST_LOSSES) this.settle("canvas");
  }

  settle(name: RendererName): void {
    this.name = name;
    this.settled = true;
  }
}
