import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.ts";

/** A page that lasts a second repays neither the top compiler, nor threads for its garbage, nor a process for its GPU. */
const SHORT_LIVED_PAGES = [
  "--js-flags=--no-turbofan --min-semi-space-size=32 --single-threaded-gc --no-incremental-marking",
  "--in-process-gpu",
];

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    colorScheme: "dark",
    launchOptions: { executablePath: findChromium(), args: SHORT_LIVED_PAGES },
  },
});
