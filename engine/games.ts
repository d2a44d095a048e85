import { flatlandListing } from "./flatland/listing.ts";
import { gridlockListing } from "./gridlock/listing.ts";
import { InputError } from "./replay/errors.ts";
import type { GameListing } from "./replay/listing.ts";
import { listOf, plainText } from "./text/prose.ts";

/** The one place in the engine that names the games. */
export const GAMES: GameListing[] = [flatlandListing, gridlockListing];

export function gameNamed(id: string): GameListing {
  const listing = GAMES.find((game) => game.id === id);
  if (listing) return listing;
  const known = plainText(listOf(GAMES.map((game) => game.id)));
  throw new InputError(
    "other-game",
    `${JSON.stringify(id.slice(0, 40))} is not a game that Signalbox knows. It has ${known}.`,
  );
}
