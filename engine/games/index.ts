import { flatlandModule } from "./flatland/module.ts";
import { gridlockModule } from "./gridlock/module.ts";
import { InputError } from "../core/errors.ts";
import type { GameModule } from "../core/game.ts";
import { listText } from "../text/phrases.ts";

export type { Briefing as RailBriefing } from "./flatland/policy/briefing.ts";
export type { FlatlandPolicy, FlatlandView } from "./flatland/policy/types.ts";
export type { RailMapData } from "./flatland/policy/map-data.ts";
export type { Position as RailPosition, RailMap } from "./flatland/policy/rail-map.ts";
export type { Split } from "./gridlock/experiments/margins.ts";
export type { GridlockPolicy } from "./gridlock/policy/protocol.ts";
export type { SeatView as GridlockView } from "./gridlock/seat-view.ts";

/**
 * The one place in the engine that names the games, and the one that forgets their types. From here
 * on, an episode finds its game by its own `game`.
 */
export const GAMES = [flatlandModule, gridlockModule] as unknown as GameModule[];

export function gameNamed(id: string): GameModule {
  const gameModule = GAMES.find((game) => game.id === id);
  if (gameModule) return gameModule;
  const known = listText(GAMES.map((game) => game.id));
  throw new InputError(
    "other-game",
    `${JSON.stringify(id.slice(0, 40))} is not a game that Signalbox knows. It has ${known}.`,
  );
}
