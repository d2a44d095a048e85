import { parseEdit } from "../core/edit.ts";
import { playAgain, playFork, playFromSeed } from "../core/make.ts";
import { runToEnd } from "../core/work.ts";

/** One game's ways to make an episode, without waiting for the game to load. */
export const makersOf = (game, play) => ({
  playBaselines: (options) => runToEnd(playFromSeed(game, play, options)).episode,
  record: (episode) => runToEnd(playAgain(game, play, episode)).episode,
  fork: (replay, edits, redecide = false) =>
    runToEnd(playFork(game, play, replay, { edits: edits.map(parseEdit), redecide })).episode,
});
