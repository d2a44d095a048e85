// npm runs this before it packs the package, and when it installs it from git.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, run } from "./shell.mjs";

/**
 * During `npm install --global git+…`, npm links the package's place to its temporary clone, unpacks
 * through the link, and then deletes the clone. A real folder in that place keeps what is unpacked.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix = "", npm_package_name: name = "" } = process.env;
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(place) || realpathSync(place) !== ROOT) return;
  unlinkSync(place);
  mkdirSync(place);
}

run("node tools/build.mjs --if-stale");
if (basename(ROOT).startsWith("git-clone")) unlinkTemporaryClone();
