import type { GameArt } from "../scene.ts";

/** The one place in the page that names the games. Each is downloaded when first shown. */
const ART: Record<string, () => Promise<GameArt>> = {
  flatland: async () => (await import("./flatland/art.ts")).flatlandArt,
  gridlock: async () => (await import("./gridlock/art.ts")).gridlockArt,
};

export function loadArt(gameId: string): Promise<GameArt> {
  return ART[gameId]();
}
