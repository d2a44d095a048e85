import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  existsSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { files } from "../package.json";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const ROOT = join(import.meta.dirname, "..");
const scratch = mkdtempSync(join(tmpdir(), "signalbox-package-"));
const copy = join(scratch, "copy");
const NOT_SOURCE = [".git", "node_modules", "dist", "lib", "test-results", "playwright-report"];

const CONSUMER = `
import { openReplay, playEpisode, writeReplay, type FlatlandPolicy, type Replay } from "signalbox";
const seats = ["yielder", "timetable", "yielder", "timetable"];
const replay: Replay = await openReplay(await writeReplay(await playEpisode("flatland", { seed: 42n, seats })));
const quiet: FlatlandPolicy = (view, { map }) => ({ say: String(map.distance(view.your_trains[0], "A")) });
await playEpisode("flatland", { seed: 1n, seats: [quiet, "./policy.mjs", "yielder", "yielder"] });
const cursor = replay.cursor();
cursor.seek(100);
// @ts-expect-error The types are real: a hash is no number.
const hash: number = cursor.hash;
console.log(replay.game, replay.ticks, replay.status, hash);
`;

const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };
const runIn = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

// As bare as a fresh clone, and a copy, so that nothing here builds in the checkout.
beforeAll(() => {
  cpSync(ROOT, copy, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  runIn(copy, "git", "init");
  runIn(copy, "git", "add", ".");
  const settings = ["user.name=Test", "user.email=test@example.test", "commit.gpgsign=false"];
  runIn(copy, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Copy");
});
afterAll(() => rmSync(scratch, { recursive: true }));

function installTarball() {
  const project = join(scratch, "a project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  // What `npm test` has built. The install from git shows that packing builds by itself.
  const built = join(scratch, "built");
  for (const name of ["package.json", ...files])
    cpSync(join(ROOT, name), join(built, name), { recursive: true });
  runIn(built, "npm", "pkg", "delete", "scripts");
  const tarball = runIn(built, "npm", "pack", "--silent", "--pack-destination", scratch);
  runIn(project, "npm", "install", join(scratch, tarball));
  return { project, command: join(project, "node_modules/.bin/signalbox") };
}

/** The one cold install. A global one from git takes all the steps that a local one does, and has a trap of its own. */
function installFromGit() {
  const prefix = join(scratch, "global");
  runIn(scratch, "npm", "install", "--global", "--prefix", prefix, `git+${pathToFileURL(copy)}`);
  return { project: join(prefix, "lib"), command: join(prefix, "bin/signalbox") };
}

test.each([
  ["a tarball", installTarball],
  ["a git URL", installFromGit],
])("installed from %s, the command, the viewer and the typed library work", async (_, install) => {
  const { project, command } = install();
  const packages = readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));
  expect(packages).toEqual(["signalbox"]);

  runIn(project, command, "play", "gridlock", "--seed", "1", "-o", "city");
  expect(runIn(project, command, "verify", "city")).toMatch(/^verified/);
  runIn(project, command, "export", "city", "-o", "city.html");
  expect(readFileSync(join(project, "city.html"), "utf8")).toMatch(
    /id="signalbox-replay"[^>]*>\{"version":1/,
  );

  const server = spawn(command, ["view", "--port", "0", "--no-open"]);
  onTestFinished(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  expect(await (await fetch(address)).text()).toContain("<title>Signalbox");

  writeFileSync(join(project, "policy.mjs"), "export default () => ({});");
  writeFileSync(join(project, "consumer.mts"), CONSUMER);
  runIn(
    project,
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "consumer.mts",
  );
  expect(runIn(project, process.execPath, "consumer.mjs")).toMatch(
    /^flatland .*496.* verified 3d3aa72aa596b9bf$/,
  );
});

test("the built library imports nothing from Node, so that browsers can load it", () => {
  const loaded = new Set([join(ROOT, "lib/library/index.js")]);
  for (const file of loaded) {
    for (const [, name] of readFileSync(file, "utf8").matchAll(
      /(?:^import |^\w.* from |import\()"(.+?)"/gm,
    )) {
      expect(name, file).toMatch(/^\./);
      loaded.add(join(file, "..", name));
    }
  }
  expect(loaded.size).toBeGreaterThan(3);
});

test("the platform's hook takes a Windows path, and fills that directory from empty", () => {
  const [bin, out] = [join(scratch, "bin"), join(scratch, "c/work/dist")];
  for (const folder of [bin, out]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(out, "stale"), "");
  writeFileSync(join(bin, "cygpath"), `#!/bin/sh\n[ "$2" = 'C:\\work\\dist' ] && echo '${out}'`, {
    mode: 0o755,
  });
  // It builds with the checkout's packages, so there is nothing to install.
  writeFileSync(join(bin, "npm"), '#!/bin/sh\n[ "$*" = "run --silent setup" ]', { mode: 0o755 });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  runIn(copy, "env", `PATH=${bin}:${env.PATH}`, "tools/build_replay_viewer.sh", "C:\\work\\dist");
  const names = ["index.html", "standalone.html", "stale"];
  expect(names.filter((name) => existsSync(join(out, name)))).toEqual(["index.html", "standalone.html"]);
});
