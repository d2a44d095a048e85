import { GAMES } from "../games.ts";
import type { Episode } from "../replay/episode.ts";
import type { Game } from "../replay/game.ts";
import { identify } from "./identify.ts";
import { inflate } from "./inflate.ts";
import { checkFileSize } from "./limits.ts";

/** An episode with its game's rules, ready to scan. */
export interface LoadedEpisode {
  game: Game;
  episode: Episode;
}

/**
 * Reads a file by its content alone. Throws an `InputError` that says what is wrong with it.
 * `onRecognised` hears the game's id before its rules have loaded, so that other things can load with them.
 */
export async function readEpisode(
  bytes: Uint8Array,
  onRecognised?: (game: string) => void,
): Promise<LoadedEpisode> {
  checkFileSize(bytes.length);
  const plain = await inflate(bytes);
  const listing = GAMES.find((game) => game.claims(plain));
  if (!listing) throw identify(plain);
  onRecognised?.(listing.id);
  const game = await listing.rules();
  return { game, episode: game.read(plain) };
}
