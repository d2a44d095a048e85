import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.ts";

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
    launchOptions: { executablePath: findChromium() },
  },
});
