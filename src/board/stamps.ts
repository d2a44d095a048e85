import { CanvasSource, Container, Sprite, Texture } from "pixi.js";
import { around, type Area, type Point, type Size } from "./geometry.ts";
import { createPen, type Pen } from "./pen.ts";

/** A small drawing, painted once about its own centre and placed many times. */
export interface Stamp extends Size {
  /** Names all that sets it apart from other stamps at this map size and palette. */
  key: string;
  paint(pen: Pen): void;
}

export interface Placing {
  rotation?: number;
  scale?: number;
  alpha?: number;
  /** Moving stamps may lie between pixels. Still ones are snapped to them, to be sharp. */
  moving?: boolean;
}

/** Captions hold numbers, so there is no end to the stamps that a long replay can ask for. */
const MOST_TEXTURES = 600;

export const textureOf = (pen: Pen): Texture =>
  new Texture({ source: new CanvasSource({ resource: pen.canvas }) });

/** The textures of stamps, painted pixel for pixel at the present size. */
export class StampCache {
  pixelRatio = 1;
  private readonly textures = new Map<string, Texture>();

  texture(stamp: Stamp): Texture {
    let texture = this.textures.get(stamp.key);
    if (!texture) this.textures.set(stamp.key, (texture = this.paint(stamp)));
    return texture;
  }

  /** Once there are too many, drops all but those that `layers` show. */
  trim(layers: StampLayer[]): void {
    if (this.textures.size <= MOST_TEXTURES) return;
    const shown = new Set(
      layers.flatMap(({ container }) => container.children.map(({ texture }) => texture)),
    );
    for (const [key, texture] of this.textures) {
      if (!shown.has(texture) && this.textures.delete(key)) texture.destroy(true);
    }
  }

  clear(): void {
    for (const texture of this.textures.values()) texture.destroy(true);
    this.textures.clear();
  }

  private paint(stamp: Stamp): Texture {
    // Even sides put the centre on a pixel's corner; the spare pixel takes the antialiasing.
    const half = (length: number) => Math.ceil((length * this.pixelRatio) / 2) + 1;
    const pen = createPen();
    pen.canvas.width = 2 * half(stamp.width);
    pen.canvas.height = 2 * half(stamp.height);
    pen.setTransform(this.pixelRatio, 0, 0, this.pixelRatio, half(stamp.width), half(stamp.height));
    stamp.paint(pen);
    return textureOf(pen);
  }
}

/** Stamps in the order placed. Sprites are reused from draw to draw. */
export class StampLayer {
  readonly container = new Container<Sprite>();
  private readonly cache: StampCache;
  private used = 0;

  constructor(cache: StampCache) {
    this.cache = cache;
  }

  place(stamp: Stamp, at: Point, { rotation = 0, scale = 1, alpha = 1, moving = false }: Placing = {}): void {
    const sprite =
      this.container.children[this.used++] ?? this.container.addChild(new Sprite({ anchor: 0.5 }));
    const x = at.x * this.cache.pixelRatio;
    const y = at.y * this.cache.pixelRatio;
    sprite.texture = this.cache.texture(stamp);
    sprite.position.set(moving ? x : Math.round(x), moving ? y : Math.round(y));
    sprite.rotation = rotation;
    sprite.scale.set(scale);
    sprite.alpha = alpha;
    sprite.visible = true;
  }

  /** The room that this draw's stamps have taken so far, as if none were turned. */
  areas(): Area[] {
    const { pixelRatio } = this.cache;
    return this.container.children
      .slice(0, this.used)
      .map(({ x, y, width, height }) =>
        around({ x: x / pixelRatio, y: y / pixelRatio }, width / pixelRatio, height / pixelRatio),
      );
  }

  /** Lets go of every texture. */
  clear(): void {
    this.begin();
    this.end();
  }

  begin(): void {
    this.used = 0;
  }

  end(): void {
    for (const spare of this.container.children.slice(this.used)) {
      spare.visible = false;
      spare.texture = Texture.EMPTY;
    }
  }
}
