import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { digestOf, filesOf, namesOf } from "./source.ts";

const root = mkdtempSync(join(tmpdir(), "signalbox-"));
afterAll(() => rmSync(root, { recursive: true }));

function put(name, text = "") {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
  return join(root, name);
}

test.each([
  [String.raw`AUTH=Bearer\ abc sh -c p`, "sh"],
  ['AUTH="Bearer abc" KEY=$(echo abc) sh -c p', "sh"],
  ["AUTH=Bearer abc sh -c p", "exec"],
  ["sk-abc.py", "exec"],
  [`sh -c p --key-file ${put("key.txt")} >${put("out.py")}`, "sh"],
  [`KEY=abc python3 -u '${put("my bot.py")}' --token abc`, "my bot"],
  [`${put("bot")} --token abc`, "bot"],
])("exec:%s is named only by a file that exists", (command, name) => {
  expect(namesOf(`exec:${command}`)[0]).toBe(name);
});

test("a digest follows a module's text and its local imports, and not its place", () => {
  const version = (folder, patience) => {
    put(`${folder}/lib/rules.cjs`, 'require("../mine.mjs"); require("./limits")');
    put(`${folder}/lib/limits.json`, `${patience}`);
    return digestOf(put(`${folder}/mine.mjs`, 'import "node:fs"; import rules from "./lib/rules.cjs";'));
  };
  expect(version("a", 3)).toMatch(/^[\da-f]{8}$/);
  expect(version("b", 3)).toBe(version("a", 3));
  expect(version("a", 4)).not.toBe(version("b", 3));
});

test("a command's files are its script and what Python imports from beside it", () => {
  for (const name of ["routes.py", "rules/__init__.py", "rules/exits.py", "unused.py"]) put(`py/${name}`);
  const script = put("py/mine.py", "import json, routes as r\nfrom rules import exits\n");
  const files = [...filesOf(`exec:python3 ${script}`).keys()].map((file) => relative(dirname(script), file));
  expect(files).toEqual(["mine.py", "routes.py", "rules/__init__.py", "rules/exits.py"]);
  expect(digestOf(`exec:KEY=a python3 ${script}`)).toBe(digestOf(`exec:KEY=b python3 ${script}`));
  expect(digestOf("exec:sh -c true")).toBeNull();
});

test("a new prompt is a new version, of the policies that read one", () => {
  onTestFinished(vi.unstubAllEnvs);
  const [asker, rival] = [put("ask.mjs", "process.env.PROMPT"), put("rival.mjs")];
  const digestsWith = (text) => {
    vi.stubEnv("PROMPT", put("prompt.txt", text));
    return [asker, rival].map(digestOf);
  };
  const [slow, fast] = ["Go slowly.", "Go fast."].map(digestsWith);
  expect([slow[0] === fast[0], slow[1] === fast[1]]).toEqual([false, true]);
  expect(digestOf(`exec:PROMPT=${put("slow.txt", "Go slowly.")} node ${asker}`)).toBe(slow[0]);
});

test("a script is found in a line that is given to another shell", () => {
  const script = put("inner.py", "pass");
  expect(digestOf(`exec:bash -c 'python3 ${script}'`)).toBe(digestOf(script));
});

test("a Python package's files import each other by its name, or by dots", () => {
  put("pkg/bot/rules.py", "from bot.limits import PATIENCE\nfrom .deep import (\n  a,\n  b,\n)\n");
  put("pkg/bot/deep/a.py", "from ..names import x");
  for (const name of ["limits", "names", "deep/b"]) put(`pkg/bot/${name}.py`);
  const script = put("pkg/mine.py", "import bot.rules");
  const files = [...filesOf(`exec:python3 ${script}`).keys()].map((file) => basename(file, ".py"));
  expect(files).toEqual(["mine", "rules", "limits", "a", "b", "names"]);
});
