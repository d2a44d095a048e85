import type { Renderer } from "pixi.js";
import { drawAnnotations } from "./annotations.ts";
import { FIT, fitSize, lookingAt, mapCorner, zoomedSize } from "./camera.ts";
import type { Point, Size } from "./geometry.ts";
import { drawRulers } from "./rulers.ts";
import type { Drawing, GameArt, Scene } from "./scene.ts";
import { drawSpots, type PlacedSpot } from "./spots.ts";
import { Stage } from "./stage.ts";
import type { Camera, Picture } from "./types.ts";

/** At fit there would be nothing to follow. */
const FOLLOW_ZOOM = 2;

/** What a draw has put where. */
export interface Shown {
  picture: Picture;
  following: boolean;
  scene: Scene;
  mapSize: Size;
  drawing: Drawing;
  spots: PlacedSpot[];
  camera: Camera;
  /** Where the map's corner lies on the board. */
  corner: Point;
}

/** Draws pictures through a camera, on a canvas that may be on the page or off it. */
export class BoardPainter {
  readonly stage: Stage;
  private readonly art: GameArt;
  private last: Shown | undefined;

  constructor(renderer: Renderer, art: GameArt) {
    this.stage = new Stage(renderer);
    this.art = art;
  }

  draw(picture: Picture, size: Size, pixelRatio: number, asked: Camera | null): Shown {
    const { stage, last } = this;
    const { replay, palette, selection } = picture;
    const fit = fitSize(size, this.art);
    const following = picture.follow && selection !== null;
    const zoom = asked?.zoom ?? (following ? FOLLOW_ZOOM : 1);
    const mapSize = zoomedSize(fit, zoom);
    const scene = last?.picture.replay === replay ? last.scene : this.art.createScene(replay);

    stage.resize(size, pixelRatio);
    if (scene !== last?.scene || palette !== last.picture.palette || zoom !== last.camera.zoom)
      stage.forget();
    const shown = stage.compose((targets) => {
      const drawing = scene.draw(picture, mapSize, targets);
      const spots = drawSpots(targets.overlay, picture, drawing, mapSize);
      drawAnnotations(targets, picture, drawing, mapSize);
      const followed = following ? drawing.locate(selection) : null;
      const camera = followed ? lookingAt(followed, zoom, fit) : { ...(asked ?? FIT), zoom };
      const corner = mapCorner(camera, size, fit);
      if (drawing.rulers) drawRulers(targets.labels, drawing.rulers, corner, size, palette);
      return { picture, following, scene, mapSize, drawing, spots, camera, corner };
    });
    stage.layMap(shown.corner, picture.layers.join(), palette.board, (pen) => shown.drawing.paintMap(pen));
    stage.render();
    return (this.last = shown);
  }
}
