import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../engine/core/errors.ts";

/** The built command is in lib/cli/, and the built viewer in dist/. */
export function viewerFile(name: string): string {
  const path = join(import.meta.dirname, "../../dist", name);
  if (existsSync(path)) return path;
  throw new InputError(
    "bad-setting",
    `The viewer has not been built: ${path} is missing. Run \`npm run build\`.`,
  );
}
