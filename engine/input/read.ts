import { GAMES } from "../games/index.ts";
import type { Episode } from "../core/episode.ts";
import type { Game } from "../core/game.ts";
import { identify } from "./identify.ts";
import { inflate } from "./inflate.ts";
import { checkFileSize } from "../core/limits.ts";

/** An episode with its game's rules, ready to scan. */
export interface LoadedEpisode {
  game: Game;
  episode: Episode;
}

interface ReadOptions {
  /** Hears the game's id before its rules have loaded, so that other things can load with them. */
  onRecognised?: (game: string) => void;
  /** As for `Game.read`. */
  borrows?: boolean;
}

/** Reads a file by its content alone. Throws an `InputError` that says what is wrong with it. */
export async function readEpisode(
  bytes: Uint8Array,
  { onRecognised, borrows }: ReadOptions = {},
): Promise<LoadedEpisode> {
  checkFileSize(bytes.length);
  const plain = await inflate(bytes);
  const gameModule = GAMES.find((game) => game.claims(plain));
  if (!gameModule) throw identify(plain);
  onRecognised?.(gameModule.id);
  const game = await gameModule.rules();
  return { game, episode: game.read(plain, borrows) };
}
