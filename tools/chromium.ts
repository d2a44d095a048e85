import { chromium } from "@playwright/test";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { onPath } from "./on-path.ts";

/** The headless shell first: with no windows to make, it takes a third less time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

function installed(): string | undefined {
  return onPath(...NAMES) ?? [chromium.executablePath()].find((path) => existsSync(path));
}

function install(): string | undefined {
  // Ubuntu, which has /etc/lsb-release, ships Chromium only as a snap.
  const canUseApt =
    process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  const command = canUseApt
    ? "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes chromium-headless-shell"
    : "npx playwright install chromium";
  execSync(command, { stdio: "inherit" });
  return installed();
}

/** The browser for the tests: the one in CHROMIUM_PATH, or on PATH, or else a new one. */
export const findChromium = () => process.env.CHROMIUM_PATH || installed() || install();
