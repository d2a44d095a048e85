import { SEATS } from "../../engine/core/episode.ts";
import type { GameTypes } from "../../engine/core/game.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { seatRef, type Ref } from "../../engine/text/prose.ts";
import type { Point, Size } from "./geometry.ts";
import type { Ink } from "./ink.ts";
import type { Pen } from "./pen.ts";
import type { StampLayer } from "./stamps.ts";
import type { Layer, LegendEntry, Picture } from "./types.ts";

/** All that the board knows of a game. */
export interface GameArt<T extends GameTypes = GameTypes> {
  layers: Layer[];
  legend: LegendEntry[];
  /** The map's width over its height. */
  aspect: number;
  /** How far the map may be drawn out along either axis to fill a board. 1 keeps its shape. */
  stretch: number;
  createScene(timeline: Replay<T>): Scene<T>;
}

/**
 * One timeline's drawing. Scenes work in map pixels: CSS pixels at the current zoom, from the map's
 * corner. So lines and labels can keep their weight while the map grows.
 */
export interface Scene<T extends GameTypes = GameTypes> {
  draw(picture: Picture<T>, mapSize: Size, easel: Easel): Drawing;
}

/** What moves, from the bottom up. It is blank at the start of each draw. */
export interface Easel {
  underlay: Ink;
  units: StampLayer;
  overlay: Ink;
  labels: StampLayer;
}

/** What a scene has just drawn. */
export interface Drawing {
  /** Names whatever `paintMap` shows that can change, besides size, palette and layers. */
  mapKey: string;
  /** Paints what lies still. It is kept until the view or the key changes. */
  paintMap(pen: Pen): void;
  locate(ref: Ref): Point | null;
  /** What lies within `reach` of a point: units before places. */
  pick(point: Point, reach: number): Ref | null;
}

const DIMMED = 0.2;

/** Hovering or selecting a seat lights its units by dimming everyone else's. */
export function seatAlpha({ hover, selection }: Pick<Picture, "hover" | "selection">, seat: number): number {
  const lit = [hover, selection].find((ref) => SEATS.some((other) => ref === seatRef(other)));
  return lit === undefined || lit === seatRef(seat) ? 1 : DIMMED;
}

/** The arrow that every game draws from a unit to its blocker. */
export const WAITS_FOR: LegendEntry = {
  label: "Waits for",
  svg: '<path d="M2 5q10 9 20 3" fill="none" stroke="var(--text)" stroke-width="2"/><path d="M27 4l-8 1 4 6Z" fill="var(--text)"/>',
};
