// The walk-through at the top of docs/policies.md, for the tests that follow it and the picture that shows it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const MANUAL = readFileSync(join(ROOT, "docs/policies.md"), "utf8");

/** Makes the changes that the manual tells its reader to, by their numbers from 0. */
export function mend(path: string, ...bugs: number[]): void {
  const changes = [...MANUAL.matchAll(/Change\s+`([^`]+)`\s+to\s+`([^`]+)`/g)];
  const source = readFileSync(path, "utf8");
  writeFileSync(
    path,
    bugs.reduce((text, bug) => text.replace(changes[bug][1], changes[bug][2]), source),
  );
}

/** Starts the manual's command on a copy of the policy with three bugs. */
export async function startWalk() {
  const cwd = mkdtempSync(join(tmpdir(), "signalbox-"));
  const policy = join(cwd, "mine.mjs");
  cpSync(join(ROOT, "examples/three-bugs.mjs"), policy);
  const words = /^signalbox (.* --watch)$/m.exec(MANUAL)![1].split(" ");
  const command = spawn(
    process.execPath,
    [join(ROOT, "lib/cli/signalbox.js"), ...words, "--no-open", "--port", "0"],
    {
      cwd,
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const address = String(await once(command.stdout, "data")).trim();
  const stop = () => {
    command.kill();
    rmSync(cwd, { recursive: true, force: true });
  };
  return { address, policy, stop };
}
