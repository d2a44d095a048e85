import { SEATS } from "../../engine/core/episode.ts";
import { seatRef } from "../../engine/text/prose.ts";
import type { Picture } from "./types.ts";

const DIMMED = 0.2;

/** Hovering or selecting a seat lights its units by dimming everyone else's. */
export function seatAlpha({ hover, selection }: Pick<Picture, "hover" | "selection">, seat: number): number {
  const lit = [hover, selection].find((ref) => SEATS.some((other) => ref === seatRef(other)));
  return lit === undefined || lit === seatRef(seat) ? 1 : DIMMED;
}
