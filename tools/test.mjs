// Every check, the quickest first.
import { findChromium } from "./chromium.mjs";
import "./install.mjs";
import { run } from "./shell.mjs";

run("npm run --silent lint");
run("npm run --silent types");
run("vitest run");
run("node tools/build.mjs --if-stale");
run("vitest run --config tools/packaging.config.ts");
run("playwright test", { CHROMIUM_PATH: await findChromium() });
