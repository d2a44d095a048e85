import type * as Library from "../engine/index.ts";

export const LIBRARY_URL = new URL("../lib/library/index.js", import.meta.url).href;

/** The built library, as users import it. */
export const library = (await import(LIBRARY_URL)) as typeof Library;
