// `npm run bench [PART]...` times the built library, command and page, and prints Markdown.
import { availableParallelism, cpus } from "node:os";
import { inStudio } from "../tools/browser.ts";
import { benchCommand, benchManyByCommand } from "./command.ts";
import { benchFeatures } from "./features.ts";
import { SEED } from "./inputs.ts";
import { benchLibrary } from "./library.ts";
import { benchFrames } from "./page-frames.ts";
import { benchManyInPage, benchMemory } from "./page-memory.ts";
import { benchOpening } from "./page-opening.ts";
import { benchWhatIfInPage } from "./page-what-if.ts";

const PARTS: Record<string, () => Promise<void>> = {
  library: benchLibrary,
  features: benchFeatures,
  command: benchCommand,
  opening: () => inStudio(benchOpening),
  frames: () => inStudio(benchFrames),
  "what-if": () => inStudio(benchWhatIfInPage),
  memory: () => inStudio(benchMemory),
  many: () => benchManyByCommand().then(() => inStudio(benchManyInPage)),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}, BENCH_SEED=${SEED}`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]();
