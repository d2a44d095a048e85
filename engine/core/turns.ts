import type { Episode } from "./episode.ts";
import type { Game } from "./game.ts";

type Numbering = Pick<Game, "firstTurn">;

/** The game's own number for the turn being played at `tick`. No turn starts at the last tick. */
export function turnAt(game: Numbering, { turnTicks }: Episode, tick: number, lastTick = Infinity): number {
  return Math.floor(Math.max(0, Math.min(tick, lastTick - 1)) / turnTicks) + game.firstTurn;
}

export function turnStart(game: Numbering, { turnTicks }: Episode, turn: number): number {
  return (turn - game.firstTurn) * turnTicks;
}
