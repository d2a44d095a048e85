import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** Runs a command line in the checkout, with its packages' programs on PATH. A failure ends this process. */
export function run(command, env = {}) {
  const PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  console.error(`\n$ ${command}`);
  // All goes to standard error, since `npm pack --json` and `npm start` keep standard output for results.
  const stdio = ["inherit", 2, 2];
  const { status } = spawnSync(command, {
    cwd: ROOT,
    shell: true,
    stdio,
    env: { ...process.env, PATH, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}
