/** The type checker runs this: an expected error that goes missing fails it. */
import type { Game } from "../core/game.ts";
import { replayOf } from "../core/replay.ts";
import { flatland } from "./flatland/game.ts";
import type { GridlockEpisode } from "./gridlock/episode.ts";

declare const city: GridlockEpisode;

// @ts-expect-error One game cannot play another's episode.
replayOf(flatland, city);
// @ts-expect-error Nor can it pass for a game that takes any episode.
(flatland satisfies Game).simulate(city);
