export { benchFrames } from "./page-frames.ts";
export { benchManyInPage, benchMemory } from "./page-memory.ts";
export { benchOpening } from "./page-opening.ts";
export { benchWhatIfInPage } from "./page-what-if.ts";
