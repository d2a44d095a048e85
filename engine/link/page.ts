import { toBase64 } from "@exodus/bytes/base64.js";
import { writeReplay } from "../actions/write.ts";
import { viewParams } from "../input/address.ts";
import { compress } from "../input/inflate.ts";
import type { Replay } from "../core/replay.ts";
import { decodeText } from "../text/decode.ts";
import { encodeEpisode } from "./codec.ts";
import { isComparison } from "./link.ts";
import type { Embedded } from "./embedded.ts";

/** A pattern and not a string, since the template holds this very code. */
const SLOT = /(\sid="signalbox-replay"[^>]*>)[^<]*/;

export const isExportedPage = (bytes: Uint8Array): boolean => SLOT.test(decodeText(bytes));

/** Puts an episode into the one-file viewer. The page then opens from disk, on the view in `params`. */
export async function exportPage(template: string, replay: Replay, params: URLSearchParams): Promise<string> {
  if (!SLOT.test(template)) throw new Error("The one-file viewer has no place for a replay. Build it again.");
  const embedded: Embedded = {
    version: 1,
    view: viewParams(params).toString(),
    name: (isComparison(params) && replay.name) || undefined,
    ...(await contentOf(replay)),
  };
  // A name may hold what HTML would read as markup.
  return template.replace(
    SLOT,
    (_, openingTag: string) => openingTag + JSON.stringify(embedded).replaceAll("<", "\\u003c"),
  );
}

async function contentOf(replay: Replay): Promise<{ link: string } | { replay: string }> {
  // The game's format has no place for a seal, which is all that vouches for an episode from a link.
  if (replay.origin.fromLink) return { link: await encodeEpisode(replay, { talk: true }) };
  return { replay: toBase64(await compress(await writeReplay(replay), "gzip")) };
}
