import { fromBase64 } from "@exodus/bytes/base64.js";
import { attempt } from "es-toolkit";
import * as v from "valibot";
import { readEpisode, type LoadedEpisode } from "../input/read.ts";
import { InputError } from "../core/errors.ts";
import { decodeEpisode } from "./codec.ts";

const header = { version: v.literal(1), view: v.string(), name: v.optional(v.string()) };
const embeddedSchema = v.union([
  v.object({
    ...header,
    replay: v.pipe(
      v.string(),
      v.transform((text) => fromBase64(text)),
    ),
  }),
  v.object({ ...header, link: v.string() }),
]);

/**
 * The JSON in an exported page's `signalbox-replay` script. `view` is a query string. `replay` is the game's own
 * file, gzipped and in base64; an episode that came from a link has that link's data in its place.
 */
export type Embedded = v.InferInput<typeof embeddedSchema>;

/** Reads what `exportPage` put in a page. Null for a viewer that holds no episode. */
export async function readEmbedded(
  json: string,
): Promise<(LoadedEpisode & { name?: string; params: URLSearchParams }) | null> {
  const [damage, embedded] = attempt(() => v.parse(v.nullable(embeddedSchema), JSON.parse(json)));
  if (damage)
    throw new InputError(
      "malformed",
      "The replay in this page is cut off or damaged. Export the page again.",
    );
  if (!embedded) return null;
  const loaded = "link" in embedded ? decodeEpisode(embedded.link) : readEpisode(embedded.replay);
  return { ...(await loaded), name: embedded.name, params: new URLSearchParams(embedded.view) };
}
