import { GAMES } from "../games/index.ts";
import type { Episode } from "../core/episode.ts";
import type { Game } from "../core/game.ts";
import { replayFrom, type Replay } from "../core/replay.ts";
import { skim } from "../core/scan.ts";
import { identify } from "./identify.ts";
import { inflate } from "./inflate.ts";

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
  const plain = await inflate(bytes);
  const gameModule = GAMES.find((game) => game.claims(plain));
  if (!gameModule) throw identify(plain);
  onRecognised?.(gameModule.id);
  const game = await gameModule.rules();
  return { game, episode: game.read(plain, borrows) };
}

/** Opens a file that is only to be summed up. The replay is slow to seek, and borrows the bytes. */
export async function skimReplay(bytes: Uint8Array, { analyses = true } = {}): Promise<Replay> {
  const { game, episode } = await readEpisode(bytes, { borrows: true });
  return replayFrom(game, skim(game, episode, analyses));
}

/** The same for its checks and results alone, which is quicker. */
export const checkReplay = (bytes: Uint8Array): Promise<Replay> => skimReplay(bytes, { analyses: false });
