import { clamp } from "es-toolkit";
import type { Renderer } from "pixi.js";
import type { Ref } from "../../engine/text/prose.ts";
import { cameraWithCorner, FIT, fitSize, lookingAt, mapCorner, MOST_ZOOM, zoomedSize } from "./camera.ts";
import type { Point, Size } from "./geometry.ts";
import { listenForGestures } from "./gestures.ts";
import { chooseRenderer, createRenderer } from "./renderer.ts";
import type { Drawing, GameArt, Scene } from "./scene.ts";
import { drawSpots, pickSpot, type PlacedSpot } from "./spots.ts";
import { Stage } from "./stage.ts";
import { watchFont, watchSize } from "./surroundings.ts";
import type { Board, BoardEvents, Camera, Picture, RendererName } from "./types.ts";

const MOUSE_REACH_PX = 8;
const TOUCH_REACH_PX = 18;
/** Something nearer the board's edge than this is not yet in view. */
const REVEAL_MARGIN_PX = 32;
/** At fit there would be nothing to follow. */
const FOLLOW_ZOOM = 2;

/** Fills `host` with a board, which stays blank until it is given a picture. */
export async function createBoard(host: HTMLElement, art: GameArt, events: BoardEvents): Promise<Board> {
  const name = chooseRenderer();
  return new PixiBoard(name, await createRenderer(name), host, art, events);
}

/** The last draw, which is what the pointer is over. */
interface Shown {
  timeline: Picture["timeline"];
  palette: Picture["palette"];
  following: boolean;
  scene: Scene;
  drawing: Drawing;
  spots: PlacedSpot[];
  camera: Camera;
  corner: Point;
}

class PixiBoard implements Board {
  private readonly host: HTMLElement;
  private readonly art: GameArt;
  private readonly events: BoardEvents;
  private readonly canvas: HTMLCanvasElement;
  private readonly stage: Stage;
  private readonly lifetime = new AbortController();
  private readonly syncGestures: (corner: Point, zoom: number) => void;
  /** Null until measured, and again whenever it may have changed. */
  private size: Size | null = null;
  private camera: Camera | null = null;
  private toReveal: Ref | null = null;
  private shown: Shown | null = null;

  constructor(name: RendererName, renderer: Renderer, host: HTMLElement, art: GameArt, events: BoardEvents) {
    this.host = host;
    this.art = art;
    this.events = events;
    this.stage = new Stage(renderer);
    this.canvas = renderer.canvas;
    this.canvas.style.cssText = "position: absolute; top: 0; left: 0";
    this.canvas.dataset.renderer = name;
    host.prepend(this.canvas);

    const { signal } = this.lifetime;
    const remeasure = () => {
      this.size = null;
      events.onStale();
    };
    watchSize(host, remeasure, signal);
    watchFont(() => {
      if (signal.aborted) return;
      this.stage.forget();
      events.onStale();
    });
    this.canvas.addEventListener("webglcontextlost", () => events.onLost(), { signal });
    this.syncGestures = listenForGestures(this.canvas, {
      onMove: (corner, zoom) => this.moveByHand(corner, zoom),
      onPoint: (at, inside) => this.hover(at, inside),
      onTap: (at, byTouch) => events.onPick(this.pick(at, byTouch ? TOUCH_REACH_PX : MOUSE_REACH_PX)),
    });
  }

  draw(picture: Picture): void {
    if (this.lifetime.signal.aborted) return;
    const { timeline, palette, selection } = picture;
    const size = this.measure();
    const fit = fitSize(size, this.art);
    const following = picture.follow && selection !== null;
    const zoom = this.camera?.zoom ?? (following ? FOLLOW_ZOOM : 1);
    const mapSize = zoomedSize(fit, zoom);

    const last = this.shown;
    const scene = last?.timeline === timeline ? last.scene : this.art.createScene(timeline);
    if (scene !== last?.scene || palette !== last.palette || zoom !== last.camera.zoom) this.stage.forget();
    const { drawing, spots } = this.stage.compose((easel) => {
      const drawing = scene.draw(picture, mapSize, easel);
      return { drawing, spots: drawSpots(easel.overlay, picture, drawing, mapSize) };
    });

    const followed = following ? drawing.locate(selection) : null;
    if (!following) this.panToReveal(drawing, size, fit);
    this.toReveal = null;
    const camera = followed ? lookingAt(followed, zoom, fit) : { ...(this.camera ?? FIT), zoom };
    const corner = mapCorner(camera, size, fit);
    const mapKey = `${picture.layers.join()} ${drawing.mapKey}`;
    this.stage.layMap(corner, mapKey, palette.board, (pen) => drawing.paintMap(pen));
    this.stage.render();
    this.syncGestures(corner, zoom);
    this.shown = { timeline, palette, following, scene, drawing, spots, camera, corner };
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

  reveal(ref: Ref): void {
    this.toReveal = ref;
    this.events.onStale();
  }

  snapshot(): Promise<ImageBitmap> {
    // WebGL keeps its pixels only until the task that drew them ends.
    this.stage.render();
    return createImageBitmap(this.canvas);
  }

  destroy(): void {
    if (this.lifetime.signal.aborted) return;
    this.lifetime.abort();
    this.stage.destroy();
    this.shown = null;
  }

  private measure(): Size {
    if (!this.size) {
      this.size = { width: this.host.clientWidth || 1, height: this.host.clientHeight || 1 };
      this.stage.resize(this.size, devicePixelRatio);
    }
    return this.size;
  }

  private panToReveal(drawing: Drawing, size: Size, fit: Size): void {
    const point = this.toReveal === null ? null : drawing.locate(this.toReveal);
    if (!point || !this.camera) return;
    const corner = mapCorner(this.camera, size, fit);
    const outside = (at: number, length: number) => at < REVEAL_MARGIN_PX || at > length - REVEAL_MARGIN_PX;
    if (outside(corner.x + point.x, size.width) || outside(corner.y + point.y, size.height)) {
      this.moveCamera(lookingAt(point, this.camera.zoom, fit), "pan");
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
    this.canvas.style.cursor = ref === null ? "grab" : "pointer";
    this.events.onHover(ref, at);
  }

  private pick(at: Point, reach: number): Ref | null {
    if (!this.shown) return null;
    const { corner, spots, drawing } = this.shown;
    const point = { x: at.x - corner.x, y: at.y - corner.y };
    return pickSpot(spots, point, reach) ?? drawing.pick(point, reach);
  }
}
