import { clamp, debounce, isEqual } from "es-toolkit";
import type { Renderer } from "pixi.js";
import type { Ref } from "../../engine/text/prose.ts";
import { onDensityChange } from "../ui/theme/preferences.ts";
import { cameraWithCorner, FIT, fitSize, lookingAt, MOST_ZOOM } from "./camera.ts";
import type { Point, Size } from "./geometry.ts";
import { listenForGestures } from "./gestures.ts";
import { drawLegend } from "./legend.ts";
import { BoardPainter, type Shown } from "./painter.ts";
import { watchFont } from "./pen.ts";
import { createChosenRenderer, rendererChoice } from "./renderer.ts";
import type { GameArt } from "./scene.ts";
import { pickSpot } from "./spots.ts";
import type { BoardEvents, Camera, LegendEntry, Picture, RendererName } from "./types.ts";

const MOUSE_REACH_PX = 8;
const TOUCH_REACH_PX = 18;
/** Something nearer the board's edge than this is not yet in view. */
const REVEAL_MARGIN_PX = 32;
/** An event: the marks now have another size or palette. */
const RESTYLED = "restyled";
const RESTYLE_REST_MS = 100;

/** Fills `host` with a board, which stays blank until it is given a picture. */
export async function createBoard(host: HTMLElement, art: GameArt, events: BoardEvents): Promise<Board> {
  const { name, renderer } = await createChosenRenderer();
  return new Board(name, renderer, host, art, events);
}

/** One canvas. It has no clock of its own, and draws only when told to. */
export class Board {
  private readonly art: GameArt;
  private readonly events: BoardEvents;
  /** Takes the gestures, so that one in progress outlasts a change of canvas. */
  private readonly surface = document.createElement("div");
  private readonly lifetime = new AbortController();
  private readonly syncGestures: (corner: Point, zoom: number) => void;
  private painter: BoardPainter;
  /** Null while another renderer is being made. */
  private rendererName: RendererName | null = null;
  /** Null until measured, and again whenever it may have changed. */
  private size: Size | null = null;
  private camera: Camera | null = null;
  private toReveal: Ref | null = null;
  /** The last draw, which is what the pointer is over. */
  private shown: Shown | null = null;
  /** When the last frame was drawn, if it was one of play. */
  private playedAtMs: number | null = null;

  constructor(name: RendererName, renderer: Renderer, host: HTMLElement, art: GameArt, events: BoardEvents) {
    this.art = art;
    this.events = events;
    this.painter = this.mount(name, renderer);
    this.surface.style.cssText = "position: absolute; inset: 0";
    host.prepend(this.surface);

    const { signal } = this.lifetime;
    const remeasure = () => {
      this.size = null;
      events.onStale();
    };
    const observer = new ResizeObserver(remeasure);
    observer.observe(host);
    signal.addEventListener("abort", () => observer.disconnect());
    signal.addEventListener("abort", onDensityChange(remeasure));
    watchFont(() => {
      if (signal.aborted) return;
      this.painter.stage.forget();
      events.onStale();
    });
    const onLoss = () => {
      rendererChoice.noteLoss();
      events.onLost();
      this.replaceRenderer();
    };
    this.surface.addEventListener("webglcontextlost", onLoss, { signal, capture: true });
    this.syncGestures = listenForGestures(this.surface, {
      onMove: (corner, zoom) => this.moveByHand(corner, zoom),
      onPoint: (at, inside) => this.hover(at, inside),
      onTap: (at, byTouch) => events.onPick(this.pick(at, byTouch ? TOUCH_REACH_PX : MOUSE_REACH_PX)),
    });
  }

  draw(picture: Picture): void {
    if (this.lifetime.signal.aborted) return;
    this.size ??= { width: this.surface.clientWidth || 1, height: this.surface.clientHeight || 1 };
    const last = this.shown;
    this.shown = this.painter.draw(picture, this.size, devicePixelRatio, this.camera);
    if (picture.palette !== last?.picture.palette || !isEqual(this.shown.mapSize, last.mapSize)) {
      this.surface.dispatchEvent(new Event(RESTYLED));
    }
    this.syncGestures(this.shown.corner, this.shown.camera.zoom);
    this.panToReveal(this.shown, this.size);

    const nowMs = picture.fraction === null ? null : performance.now();
    if (nowMs !== null && this.playedAtMs !== null) rendererChoice.noteFrame(nowMs - this.playedAtMs);
    this.playedAtMs = nowMs;
    if (this.rendererName !== rendererChoice.name) this.replaceRenderer();
  }

  setCamera(camera: Camera | null): void {
    if (camera === this.camera) return;
    this.camera = camera;
    this.events.onStale();
  }

  zoomBy(factor: number): void {
    const from = (this.shown?.following ? null : this.camera) ?? this.shown?.camera ?? FIT;
    this.moveCamera({ ...from, zoom: clamp(from.zoom * factor, 1, MOST_ZOOM) }, "zoom");
  }

  /** Pans, if need be, so that `ref` is in view at the next draw. */
  reveal(ref: Ref): void {
    this.toReveal = ref;
    this.events.onStale();
  }

  /** Gives every mark as the board draws it, and again when its size or palette changes, until `signal` aborts. */
  watchLegend(swatch: Size, onDrawn: (entries: LegendEntry[]) => void, signal: AbortSignal): void {
    const redraw = async () => {
      const entries = this.shown ? await drawLegend(this.shown, swatch) : [];
      if (!signal.aborted) onDrawn(entries);
    };
    void redraw();
    this.surface.addEventListener(RESTYLED, debounce(redraw, RESTYLE_REST_MS, { signal }), { signal });
  }

  /** The last picture drawn, without its annotations. */
  snapshot(): Promise<ImageBitmap> {
    const picture = this.shown?.picture;
    // WebGL keeps its pixels only until the task that drew them ends, and they are copied at once.
    if (picture) this.draw({ ...picture, annotations: [] });
    const bitmap = createImageBitmap(this.painter.stage.canvas);
    if (picture) this.draw(picture);
    return bitmap;
  }

  destroy(): void {
    if (this.lifetime.signal.aborted) return;
    this.lifetime.abort();
    this.painter.stage.destroy();
    this.surface.remove();
    this.shown = null;
  }

  private mount(name: RendererName, renderer: Renderer): BoardPainter {
    this.rendererName = name;
    renderer.canvas.style.cssText = "position: absolute; top: 0; left: 0";
    renderer.canvas.dataset.renderer = name;
    this.surface.replaceChildren(renderer.canvas);
    return new BoardPainter(renderer, this.art);
  }

  private replaceRenderer(): void {
    if (this.rendererName === null) return;
    this.rendererName = null;
    createChosenRenderer()
      .then(({ name, renderer }) => {
        if (this.lifetime.signal.aborted) return renderer.destroy();
        const { stage } = this.painter;
        this.painter = this.mount(name, renderer);
        stage.destroy();
        // At once, or a blank frame would show.
        if (this.shown) this.draw(this.shown.picture);
        this.events.onStale();
      })
      .catch((error: unknown) => this.events.onFailure(error));
  }

  private panToReveal({ drawing, corner, following }: Shown, size: Size): void {
    const point = this.toReveal === null || following ? null : drawing.locate(this.toReveal);
    this.toReveal = null;
    if (!point || !this.camera) return;
    const outside = (at: number, length: number) => at < REVEAL_MARGIN_PX || at > length - REVEAL_MARGIN_PX;
    if (outside(corner.x + point.x, size.width) || outside(corner.y + point.y, size.height)) {
      this.moveCamera(lookingAt(point, this.camera.zoom, fitSize(size, this.art)), "pan");
    }
  }

  private moveByHand(corner: Point, zoom: number): void {
    if (!this.shown || !this.size) return;
    const camera = cameraWithCorner(corner, zoom, this.size, fitSize(this.size, this.art));
    this.moveCamera(camera, zoom === (this.camera ?? this.shown.camera).zoom ? "pan" : "zoom");
  }

  private moveCamera(camera: Camera, cause: "pan" | "zoom"): void {
    const zoomedOut = cause === "zoom" && camera.zoom === 1 && !this.shown?.following;
    this.setCamera(zoomedOut ? null : camera);
    this.events.onCamera(this.camera, cause);
  }

  private hover(at: Point, inside: boolean): void {
    const ref = inside ? this.pick(at, MOUSE_REACH_PX) : null;
    this.surface.style.cursor = ref === null ? "grab" : "pointer";
    this.events.onHover(ref, at);
  }

  private pick(at: Point, reach: number): Ref | null {
    if (!this.shown) return null;
    const { corner, spots, drawing } = this.shown;
    const point = { x: at.x - corner.x, y: at.y - corner.y };
    return pickSpot(spots, point, reach) ?? drawing.pick(point, reach);
  }
}
