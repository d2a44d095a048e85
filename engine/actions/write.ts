import type { Episode } from "../core/episode.ts";
import { InputError } from "../core/errors.ts";
import { checkWrittenSize } from "../core/limits.ts";
import { playAgain } from "../core/make.ts";
import { finish } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import { loadPlay } from "./play.ts";

/** A replay in its game's own format, uncompressed and without join tokens. */
export async function writeReplay({ episode }: { episode: Episode }): Promise<Uint8Array> {
  // A link's episode has a seal in place of checks, and the games' formats have no place for one.
  if (episode.seal?.status === "diverged") {
    const message =
      "This link's episode failed its check, which a file made from it could not show. Ask for the replay file.";
    throw new InputError("bad-link", message);
  }
  if (episode.seal?.status === "verified")
    ({ episode } = await finish(playAgain(...(await loadPlay(episode.game)), episode)));
  const bytes = (await gameNamed(episode.game).codec()).write(episode);
  checkWrittenSize(bytes.length);
  return bytes;
}
