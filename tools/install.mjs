// Installs the packages, unless they are all there. Like the other .mjs tools, it needs only Node.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./shell.mjs";

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
const { packages } = readJson("package-lock.json");

const isInstalled = (folder) =>
  existsSync(join(ROOT, folder, "package.json")) &&
  readJson(`${folder}/package.json`).version === packages[folder].version;

const wanted = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
if (!wanted.every((name) => isInstalled(`node_modules/${name}`))) {
  // The flags undo what an outer npm passes down: `install --global`, `pack --dry-run`, a production NODE_ENV.
  run(
    "npm install --no-save --ignore-scripts --include=dev --no-global --no-dry-run --prefix . --loglevel error",
  );
}
