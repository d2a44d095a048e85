import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import * as v from "valibot";
import { gameNamed } from "../games/index.ts";
import { compress, inflating } from "../input/inflate.ts";
import { collect, inMemory } from "../input/streams.ts";
import type { LoadedEpisode } from "../input/read.ts";
import { InputError } from "../core/errors.ts";
import type { Replay } from "../core/replay.ts";
import { envelopeSchema, unwrap, wrap, type Envelope } from "./envelope.ts";

/**
 * A link's data is this digit, the envelope's JSON as a zlib stream in base64url, and the end mark. A new shape
 * takes a new digit, and version 1 must still open: `testing/frozen/` holds samples.
 */
const VERSION = "1";
/** Chat programs drop a final `-` or `_`, so the data ends in a letter. */
const END_MARK = "z";
const MAX_LINK_MIB = 16;

/** The value of a link's `episode` parameter. `talk` adds radio, notes, latencies and failure details. */
export async function encodeEpisode(replay: Replay, { talk = true, named = false }): Promise<string> {
  const { episode } = replay;
  const codec = await gameNamed(replay.game).codec();
  const envelope = wrap(replay, codec.pack(episode, { talk: talk && !episode.withoutTalk }), named);
  const json = new TextEncoder().encode(JSON.stringify(envelope));
  checkLinkSize(json.length);
  return VERSION + toBase64url(await compress(json, "deflate")) + END_MARK;
}

/** The seal is tested when the episode is scanned. */
export async function decodeEpisode(data: string): Promise<LoadedEpisode & { name?: string }> {
  const envelope = await readEnvelope(data);
  const gameModule = gameNamed(envelope.game);
  const [game, codec] = await Promise.all([gameModule.rules(), gameModule.codec()]);
  return { game, episode: unwrap(envelope, codec.unpack(envelope.episode)), name: envelope.name };
}

async function readEnvelope(data: string): Promise<Envelope> {
  // Mail breaks long lines, and chat programs take in the punctuation that follows a link.
  const text = /^[\w-]*[a-z\d]/i.exec(data.replace(/\s/g, ""))?.[0] ?? "";
  if (/^[2-9]/.test(text)) {
    throw new InputError(
      "newer-version",
      "This link was made by a newer Signalbox, or is damaged. Update Signalbox, or ask for the replay file.",
    );
  }
  if (!text.startsWith(VERSION) || !text.endsWith(END_MARK)) throw damaged();
  try {
    const json = await collect(
      inflating(inMemory(fromBase64url(text.slice(1, -1))), "deflate", checkLinkSize),
    );
    return v.parse(envelopeSchema, JSON.parse(new TextDecoder().decode(json)));
  } catch (cause) {
    throw cause instanceof InputError && cause.code === "too-large" ? cause : damaged(cause);
  }
}

function damaged(cause?: unknown): InputError {
  const message =
    "This link is cut short or damaged, as chat programs do to long links. Copy the whole link again, or ask for the replay file.";
  return new InputError("bad-link", message, { cause });
}

function checkLinkSize(byteCount: number): void {
  if (byteCount <= MAX_LINK_MIB * 2 ** 20) return;
  throw new InputError(
    "too-large",
    `A link holds at most ${MAX_LINK_MIB} MiB once inflated, and this one is larger. Share the replay file instead.`,
  );
}
