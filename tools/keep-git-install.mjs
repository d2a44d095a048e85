// During `npm install --global git+…`, npm links the package's place to its temporary clone, unpacks through
// the link, and then deletes the clone. A real folder in that place keeps what is unpacked.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const clone = process.cwd();
const prefix = process.env.npm_config_global_prefix ?? "";
const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/signalbox");
if (basename(clone).startsWith("git-clone") && existsSync(place) && realpathSync(place) === clone) {
  unlinkSync(place);
  mkdirSync(place);
}
