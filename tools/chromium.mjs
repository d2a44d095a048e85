import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function onPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}

async function install() {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    // Ubuntu, which has /etc/lsb-release, ships Chromium only as a snap.
    run("apt-get update && apt-get install --yes chromium", { DEBIAN_FRONTEND: "noninteractive" });
    return onPath();
  }
  const { chromium } = await import("@playwright/test");
  if (!existsSync(chromium.executablePath())) run("playwright install chromium");
  return chromium.executablePath();
}

/** The browser for the tests: the one in CHROMIUM_PATH, or on PATH, or else a new one. */
export const findChromium = async () => process.env.CHROMIUM_PATH || onPath() || install();
