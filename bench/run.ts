// `npm run bench [PART]...` times the built library, command and page, and prints Markdown.
import { availableParallelism, cpus } from "node:os";
import type { SiteBrowser } from "../tools/browser.ts";
import { benchCommand, benchManyByCommand, benchSeeds } from "./command.ts";
import { benchFeatures } from "./features.ts";
import { SEED } from "./inputs.ts";
import { benchLibrary } from "./library.ts";

/** Loaded late: with Playwright and Vite in the process, the library's timings are slower. */
const inPage = async (part: (browser: SiteBrowser) => Promise<void>) =>
  (await import("../tools/browser.ts")).withBrowser(part);

const PARTS: Record<string, () => Promise<void>> = {
  library: benchLibrary,
  features: benchFeatures,
  command: benchCommand,
  seeds: benchSeeds,
  opening: async () => inPage((await import("./page-opening.ts")).benchOpening),
  frames: async () => inPage((await import("./page-frames.ts")).benchFrames),
  "what-if": async () => inPage((await import("./page-what-if.ts")).benchWhatIfInPage),
  review: async () => inPage((await import("./page-what-if.ts")).benchReviewInPage),
  policy: async () => inPage((await import("./page-policy.ts")).benchPolicyInPage),
  memory: async () => inPage((await import("./page-memory.ts")).benchMemory),
  many: () =>
    benchManyByCommand().then(async () => inPage((await import("./page-memory.ts")).benchManyInPage)),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}, BENCH_SEED=${SEED}`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]();
