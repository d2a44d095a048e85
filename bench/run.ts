// `npm run bench [PART]...` times the built library, command and page, and prints Markdown.
import { availableParallelism, cpus } from "node:os";
import { benchCommand, benchManyByCommand } from "./command.ts";
import { benchFeatures } from "./features.ts";
import { SEED } from "./inputs.ts";
import { benchLibrary } from "./library.ts";

/** Loaded late: with Playwright and Vite in the process, the library's timings are slower. */
async function inPage(part: keyof typeof import("./page.ts")): Promise<void> {
  const [{ inStudio }, parts] = await Promise.all([import("../tools/browser.ts"), import("./page.ts")]);
  await inStudio(parts[part]);
}

const PARTS: Record<string, () => Promise<void>> = {
  library: benchLibrary,
  features: benchFeatures,
  command: benchCommand,
  opening: () => inPage("benchOpening"),
  frames: () => inPage("benchFrames"),
  "what-if": () => inPage("benchWhatIfInPage"),
  memory: () => inPage("benchMemory"),
  many: () => benchManyByCommand().then(() => inPage("benchManyInPage")),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}, BENCH_SEED=${SEED}`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]();
