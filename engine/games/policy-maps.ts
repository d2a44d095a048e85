/** Each game's `map` for a module, made from its tables. It is apart from the games so that it loads at once. */
import { railMapFrom } from "./flatland/policy/rail-map.ts";

export const MAPS_FROM_TABLES: Record<string, (tables: never) => unknown> = { flatland: railMapFrom };
