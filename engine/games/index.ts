import { flatlandModule } from "./flatland/module.ts";
import { gridlockModule } from "./gridlock/module.ts";
import { InputError } from "../core/errors.ts";
import type { GameModule } from "../core/module.ts";
import { listOf, plainText } from "../text/prose.ts";

/** The one place in the engine that names the games. */
export const GAMES: GameModule[] = [flatlandModule, gridlockModule];

export function gameNamed(id: string): GameModule {
  const gameModule = GAMES.find((game) => game.id === id);
  if (gameModule) return gameModule;
  const known = plainText(listOf(GAMES.map((game) => game.id)));
  throw new InputError(
    "other-game",
    `${JSON.stringify(id.slice(0, 40))} is not a game that Signalbox knows. It has ${known}.`,
  );
}
