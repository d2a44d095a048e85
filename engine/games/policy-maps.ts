/** Each game's `map` for a module, made from a request's data. It is apart from the games so that it loads at once. */
import { railMapFrom } from "./flatland/policy/rail-map.ts";

export const MAPS_FROM_DATA: Record<string, (data: never) => unknown> = { flatland: railMapFrom };
