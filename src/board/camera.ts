import { clamp } from "es-toolkit";
import type { Point, Size } from "./geometry.ts";
import type { GameArt } from "./scene.ts";
import type { Camera } from "./types.ts";

export const FIT: Camera = { x: 0.5, y: 0.5, zoom: 1 };
export const MOST_ZOOM = 16;

/** The map's size at zoom 1. */
export function fitSize(board: Size, { aspect, stretch }: Pick<GameArt, "aspect" | "stretch">): Size {
  const shape = clamp(board.width / board.height, aspect / stretch, aspect * stretch);
  const width = Math.min(board.width, board.height * shape);
  return { width, height: width / shape };
}

export const zoomedSize = (fit: Size, zoom: number): Size => ({
  width: fit.width * zoom,
  height: fit.height * zoom,
});

/** Where the map's corner lies on the board. */
export const mapCorner = (camera: Camera, board: Size, fit: Size): Point => ({
  x: board.width / 2 - camera.x * fit.width * camera.zoom,
  y: board.height / 2 - camera.y * fit.height * camera.zoom,
});

/** The camera centred on a point in map pixels. Its middle never leaves the map. */
export const lookingAt = (point: Point, zoom: number, fit: Size): Camera => ({
  x: clamp(point.x / (fit.width * zoom), 0, 1),
  y: clamp(point.y / (fit.height * zoom), 0, 1),
  zoom,
});

/** The inverse of `mapCorner`. */
export const cameraWithCorner = (corner: Point, zoom: number, board: Size, fit: Size): Camera =>
  lookingAt({ x: board.width / 2 - corner.x, y: board.height / 2 - corner.y }, zoom, fit);
