// Builds the viewer into dist/, and the command and library into lib/. With --if-stale, only after a change.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import "./install.mjs";
import { ROOT, run } from "./shell.mjs";

const SOURCES = [
  "cli",
  "engine",
  "public",
  "src",
  "tools",
  "index.html",
  "package.json",
  "package-lock.json",
  "vite.config.ts",
];
const STAMP = join(ROOT, "lib/.sources");

function filesAt(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];
}

const hash = createHash("sha256");
for (const file of SOURCES.flatMap((source) => filesAt(join(ROOT, source)))) hash.update(readFileSync(file));
const sources = hash.digest("hex");

const isBuilt =
  existsSync(join(ROOT, "dist/index.html")) && existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources;
if (!isBuilt || !process.argv.includes("--if-stale")) {
  rmSync(join(ROOT, "lib"), { recursive: true, force: true });
  run("vite build --logLevel warn");
  run("vite build --config tools/library.config.ts");
  run("vite build --config tools/command.config.ts");
  chmodSync(join(ROOT, "lib/cli/signalbox.js"), 0o755);
  run("tsc --project tools/declarations.json");
  writeFileSync(STAMP, sources);
}
