import type { DecisionSource } from "./episode.ts";

/** Links store indices into this list, so its order is frozen. */
export const SOURCES: readonly DecisionSource[] = ["scripted", "llm", "fallback"];
