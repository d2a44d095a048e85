import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { shortFile, tamperedFile } from "../../engine/testing/subjects.ts";

const NOBODY = 65534;

/** A process that has ended, but that nothing has collected yet, does not count. */
export function isRunning(pid) {
  const states = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
  return new RegExp(`^ *${pid} +[^Z ]`, "m").test(states);
}

/**
 * Copies the built command into a scratch package whose viewer is a stand-in, and runs it from a folder that
 * holds `rail`, `city` and a tampered `bad`. Build first: `npm test` does.
 */
export function useCommand() {
  const root = mkdtempSync(join(tmpdir(), "signalbox-"));
  chmodSync(root, 0o755);
  const path = (name) => join(root, "work", name);

  function put(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  beforeAll(async () => {
    cpSync(join(import.meta.dirname, "../../lib"), join(root, "lib"), { recursive: true });
    put("../package.json", '{ "type": "module" }');
    put("../dist/index.html", "the viewer");
    put("../dist/standalone.html", '<script id="signalbox-replay" type="application/json">null</script>');
    put("rail", await shortFile("flatland"));
    put("city", await shortFile("gridlock"));
    put("bad", await tamperedFile("flatland"));
  }, 120_000);
  afterAll(() => rmSync(root, { recursive: true }));

  /** `line` is split at spaces, unless it is a list already. */
  function start(line, env = {}, { unprivileged = false } = {}) {
    const args = [
      join(root, "lib/cli/signalbox.js"),
      ...(Array.isArray(line) ? line : line.split(" ").filter(Boolean)),
    ];
    const child = spawn(process.execPath, args, {
      cwd: path("."),
      // Root may read anything.
      uid: unprivileged && process.getuid?.() === 0 ? NOBODY : undefined,
      env: { ...process.env, SIGNALBOX_VIEWER: "", ...env },
    });
    onTestFinished(() => child.kill());
    return child;
  }

  async function run(line, { input, env, ...options } = {}) {
    const child = start(line, env, options);
    child.stdin.end(input);
    const [out, err, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { code, out, err };
  }

  const jsonLines = async (line, options) => {
    const { out } = await run(`${line} --json`, options);
    return out
      .trimEnd()
      .split("\n")
      .map((row) => JSON.parse(row));
  };
  const json = async (line, options) => (await jsonLines(line, options))[0];

  /** Runs lines as a user's shell would, with the command on its path. */
  async function shell(script) {
    const command = `signalbox() { "${process.execPath}" "${join(root, "lib/cli/signalbox.js")}" "$@"; }`;
    return (await promisify(execFile)("sh", ["-ec", `${command}\n${script}`], { cwd: path(".") })).stdout;
  }

  return { shell, path, put, start, run, json, jsonLines };
}
