import * as v from "valibot";
import { readEpisode, type LoadedEpisode } from "../input/read.ts";
import { InputError } from "../core/errors.ts";
import { decodeEpisode, fromBase64 } from "./codec.ts";

const header = { version: v.literal(1), view: v.string(), name: v.optional(v.string()) };
const embeddedSchema = v.union([
  v.object({
    ...header,
    replay: v.pipe(
      v.string(),
      v.regex(/^[A-Za-z\d+/]*={0,2}$/),
      v.check((text) => text.length % 4 === 0),
    ),
  }),
  v.object({ ...header, link: v.string() }),
]);

/** What an exported page holds. */
export type Embedded = v.InferOutput<typeof embeddedSchema>;

/** Reads what `exportPage` put in a page. Null for a viewer that holds no episode. */
export async function readEmbedded(
  json: string,
): Promise<(LoadedEpisode & { name?: string; params: URLSearchParams }) | null> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.nullable(embeddedSchema)), json);
  if (!parsed.success) {
    throw new InputError(
      "malformed",
      "The replay in this page is cut off or damaged. Export the page again.",
    );
  }
  const embedded = parsed.output;
  if (!embedded) return null;
  const loaded = "link" in embedded ? decodeEpisode(embedded.link) : readEpisode(fromBase64(embedded.replay));
  return { ...(await loaded), name: embedded.name, params: new URLSearchParams(embedded.view) };
}
