import { SEATS } from "../../engine/core/episode.ts";
import type { GameTypes } from "../../engine/core/game.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { seatRef, type Ref } from "../../engine/text/prose.ts";
import type { Palette } from "../ui/theme/palette.ts";
import type { Area, Point, Size } from "./geometry.ts";
import type { Ink } from "./ink.ts";
import type { Pen } from "./pen.ts";
import type { Rulers } from "./rulers.ts";
import type { StampLayer } from "./stamps.ts";
import type { Layer, Picture } from "./types.ts";

/** All that the board knows of a game. */
export interface GameArt<T extends GameTypes = GameTypes> {
  layers: Layer[];
  /** The map's width over its height. */
  aspect: number;
  /** How far the map may be drawn out along either axis to fill a board. 1 keeps its shape. */
  stretch: number;
  createScene(replay: Replay<T>): Scene<T>;
}

/**
 * One replay's drawing. Scenes work in map pixels: CSS pixels at the current zoom, from the map's
 * corner. So lines and labels can keep their weight while the map grows.
 */
export interface Scene<T extends GameTypes = GameTypes> {
  draw(picture: Picture<T>, mapSize: Size, targets: DrawTargets): Drawing;
  legend(mapSize: Size, palette: Palette): Legend;
}

/** What moves, from the bottom up. It is blank at the start of each draw. */
export interface DrawTargets {
  /** Under the map, which is clear wherever it has painted nothing. */
  ground: Ink;
  underlay: Ink;
  units: StampLayer;
  overlay: Ink;
  labels: StampLayer;
}

/** What a scene has just drawn. */
export interface Drawing {
  /** Paints what lies still. It is kept until the view, the palette or the layers change. */
  paintMap(pen: Pen): void;
  rulers: Rulers | null;
  /** Where the game's own x and y lie, and how widely a way between them turns a corner. */
  grid: { at: Rulers["at"]; cornerRadius: number };
  locate(ref: Ref): Point | null;
  /** What lies within `reach` of a point: units before places. */
  pick(point: Point, reach: number): Ref | null;
}

/** Cuttings from the real map at the board's own size, so that a legend cannot differ from its board. */
export interface Legend {
  paintMap(pen: Pen): void;
  marks: LegendMark[];
}

export interface LegendMark {
  label: string;
  /** Draws an example, and gives the part of the map that shows it. Null if this size has no such mark. */
  draw(targets: DrawTargets): Area | null;
}

const DIMMED = 0.2;

/** Hovering or selecting a seat lights its units by dimming everyone else's. */
export function seatAlpha({ hover, selection }: Pick<Picture, "hover" | "selection">, seat: number): number {
  const lit = [hover, selection].find((ref) => SEATS.some((other) => ref === seatRef(other)));
  return lit === undefined || lit === seatRef(seat) ? 1 : DIMMED;
}
