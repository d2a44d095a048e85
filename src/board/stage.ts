import { Container, Graphics, Sprite, Texture, type Renderer } from "pixi.js";
import type { Point, Size } from "./geometry.ts";
import { Ink } from "./ink.ts";
import { createPen, type Pen } from "./pen.ts";
import type { DrawTargets } from "./scene.ts";
import { StampCache, StampLayer, textureOf } from "./stamps.ts";

/** The PixiJS side of a board, in device pixels: the map as one texture, and the draw targets round it. */
export class Stage {
  private readonly renderer: Renderer;
  private readonly stamps = new StampCache();
  private readonly targets: DrawTargets = {
    ground: new Ink(),
    underlay: new Ink(),
    units: new StampLayer(this.stamps),
    overlay: new Ink(),
    labels: new StampLayer(this.stamps),
  };
  private readonly mapPen = createPen();
  private readonly map = new Sprite();
  private readonly backdrop = new Graphics();
  private readonly movers = new Container();
  private readonly root = new Container({
    children: [this.backdrop, this.targets.ground.graphics, this.map, this.movers],
  });
  private mapKey: string | null = null;

  constructor(renderer: Renderer) {
    const { underlay, units, overlay, labels } = this.targets;
    this.renderer = renderer;
    this.movers.addChild(underlay.graphics, units.container, overlay.graphics, labels.container);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas;
  }

  resize(size: Size, pixelRatio: number): void {
    const width = Math.round(size.width * pixelRatio);
    const height = Math.round(size.height * pixelRatio);
    const { canvas } = this.mapPen;
    const unchanged =
      width === canvas.width && height === canvas.height && pixelRatio === this.stamps.pixelRatio;
    if (unchanged && this.mapKey !== null) return;
    this.renderer.resize(width, height);
    this.renderer.canvas.style.width = `${width / pixelRatio}px`;
    this.renderer.canvas.style.height = `${height / pixelRatio}px`;
    this.stamps.pixelRatio = pixelRatio;
    this.dropMapTexture();
    Object.assign(canvas, { width, height });
    this.map.texture = textureOf(this.mapPen);
    this.forget();
  }

  /** Drops everything painted so far. */
  forget(): void {
    this.targets.units.clear();
    this.targets.labels.clear();
    this.stamps.clear();
    this.mapKey = null;
  }

  /** Replaces what is on the draw targets. */
  compose<T>(draw: (targets: DrawTargets) => T): T {
    const { ground, underlay, units, overlay, labels } = this.targets;
    for (const ink of [ground, underlay, overlay]) ink.graphics.clear().scale.set(this.stamps.pixelRatio);
    units.begin();
    labels.begin();
    const result = draw(this.targets);
    units.end();
    labels.end();
    this.stamps.trim([units, labels]);
    return result;
  }

  /** Lays the map with its corner on a whole pixel. It is painted only if that or `key` has changed. */
  layMap(corner: Point, key: string, background: string, paint: (pen: Pen) => void): void {
    const { pixelRatio } = this.stamps;
    const x = Math.round(corner.x * pixelRatio);
    const y = Math.round(corner.y * pixelRatio);
    const placedKey = `${x},${y} ${key}`;
    if (placedKey === this.mapKey) return;
    this.mapKey = placedKey;
    this.movers.position.set(x, y);
    this.targets.ground.graphics.position.set(x, y);

    const pen = this.mapPen;
    const { width, height } = pen.canvas;
    this.backdrop.clear().rect(0, 0, width, height).fill(background);
    pen.clearRect(0, 0, width, height);
    pen.save();
    pen.setTransform(pixelRatio, 0, 0, pixelRatio, x, y);
    paint(pen);
    pen.restore();
    this.map.texture.source.update();
  }

  render(): void {
    this.renderer.render(this.root);
  }

  destroy(): void {
    this.forget();
    this.dropMapTexture();
    this.root.destroy({ children: true });
    this.renderer.destroy({ removeView: true });
  }

  private dropMapTexture(): void {
    if (this.map.texture !== Texture.EMPTY) this.map.texture.destroy(true);
  }
}
