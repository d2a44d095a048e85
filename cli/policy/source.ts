/** What a policy's path or command line tells of it: its files, its name and its version. */
import { createHash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, parse, resolve } from "node:path";
import { DIGEST_LENGTH } from "../../engine/core/provenance.ts";
import type { PolicyHost } from "../../engine/policy/contract.ts";
import { splitChoice } from "../../engine/policy/naming.ts";
import { statsOf } from "../io/paths.ts";

export const commandIn = (source: string): string | undefined => /^exec:(.*)/s.exec(source)?.[1];

export const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false;

const WORD = /(?:\\.|"(?:[^"\\]|\\.)*"|'[^']*'|\$\([^)]*\)|`[^`]*`|[^\s;&|<>])+/gs;
const REDIRECTION = new RegExp(String.raw`\d*[<>]+&?\s*${WORD.source}`, "gs");
const SCRIPT = /\.(py|[cm]?[jt]s|sh|bash|rb|pl|php|lua|jl|r|go|java|jar|kts|exs|nim|wasm|exe)$/i;

/** A command line as the shell would split it, and any line that it gives to `sh -c`. */
const split = (command: string): string[] =>
  (command.replace(REDIRECTION, "").match(WORD) ?? [])
    .map((word) => word.replace(/\\(.)|["']/gs, "$1"))
    .flatMap((word, at, words) => (words[at - 1] === "-c" && /sh$/.test(words[at - 2]) ? split(word) : word));

/** A command's program and arguments. */
const wordsOf = (command: string): string[] => split(command).filter((word) => !/^\w+=/.test(word));

/** Where Python may find `a.b`: in a file, or in a folder's. */
const pythonPaths = (name: string, inFolder: string): string[] =>
  [".py", `/${inFolder}.py`].map((ending) => `./${name.replaceAll(".", "/")}${ending}`);

/** The user's own file that a module or a command runs. */
function scriptOf(source: string): string | undefined {
  const command = commandIn(source);
  if (command === undefined) return source;
  const words = wordsOf(command);
  const paths = words.flatMap((word, at) => (words[at - 1] === "-m" ? pythonPaths(word, "__main__") : word));
  const ownPrograms = words.slice(0, 1).filter((word) => word.includes("/"));
  return [...paths.filter((path) => SCRIPT.test(path)), ...ownPrograms].find(isFile);
}

function installedProgramOf(source: string): string | undefined {
  const [program = ""] = wordsOf(commandIn(source) ?? "");
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, program)).find(isFile) && program;
}

/** `mine`, and then `v2/mine`. Only a file that exists gives a name: any other word may be a secret. */
export function namesOf(source: string): string[] {
  const { dir, name } = parse(scriptOf(source) ?? installedProgramOf(source) ?? "exec");
  return /\w/.test(basename(dir)) ? [name, `${basename(dir)}/${name}`] : [name];
}

const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`](\.\.?\/[^"'`\n]*)["'`]/g;
const JAVASCRIPT_ENDINGS = ["", ".js", ".json", "/index.js"];
const PYTHON_IMPORT = /^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*|[\w., ]+)/gm;

/** Read from the text, so that nothing runs. One that is commented out is counted, which does no harm. */
function importsOf(file: string, text: string, script: string): string[] {
  const beside = (path: string) => resolve(dirname(file), path);
  if (/\.[cm]?[jt]s$/.test(file)) {
    return [...text.matchAll(JAVASCRIPT_IMPORT)].map(
      ([, path]) => JAVASCRIPT_ENDINGS.map((ending) => beside(path + ending)).find(isFile) ?? beside(path),
    );
  }
  if (!file.endsWith(".py")) return [];
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, dots = "", from = "", imported]) => {
    // Without dots, Python looks beside the script or, under -m, in the current folder.
    const roots = dots ? [beside("../".repeat(dots.length - 1))] : [dirname(script), "."];
    const names = [from, ...(imported.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`)];
    const paths = names.filter(Boolean).flatMap((name) => pythonPaths(name, "__init__"));
    return paths.flatMap((path) => roots.map((root) => resolve(root, path)).find(isFile) ?? []);
  });
}

/** A new prompt is a new version, so a script that speaks of `PROMPT` has the file of that name as a part. */
function promptsOf(source: string, text: string): string[] {
  const own = split(commandIn(source) ?? "").findLast((word) => word.startsWith("PROMPT="));
  const path = own?.slice("PROMPT=".length) ?? process.env.PROMPT;
  return path && /\bPROMPT\b/.test(text) && isFile(path) ? [resolve(path)] : [];
}

/** A policy's script, the local files that it imports and its prompt, with their bytes. Null for one that cannot be read. */
export function filesOf(source: string): Map<string, Buffer | null> {
  const script = scriptOf(source);
  const files = new Map<string, Buffer | null>(script === undefined ? [] : [[resolve(script), null]]);
  for (const file of files.keys()) {
    try {
      const bytes = readFileSync(file);
      files.set(file, bytes);
      const text = bytes.toString();
      for (const path of [...importsOf(realpathSync(file), text, script!), ...promptsOf(source, text)])
        if (!files.has(path)) files.set(path, null);
    } catch {
      // Running the policy will say what is missing.
    }
  }
  return files;
}

/** Tells versions apart, wherever they are kept. The command line is no part of it, since it may hold a secret. */
export function digestOf(source: string): string | null {
  const contents = [...filesOf(source).values()].filter((bytes) => bytes !== null);
  if (contents.length === 0) return null;
  const hash = createHash("sha256");
  for (const bytes of contents) hash.update(`${bytes.length}:`).update(bytes);
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

/** The same for a policy as `--seats` or `--policy` takes it. */
export const filesBehind = (choice: string) =>
  filesOf(splitChoice(choice.replace(/^\d+-?:[^=]+=/, "")).source);

export const policyFiles = (choices: string[]): string[] =>
  choices.flatMap((choice) => [...filesBehind(choice).keys()]);

/** Names policies as they will be recorded, and starts nothing. */
export const namingHost: PolicyHost = {
  namesOf,
  start: (source) =>
    Promise.resolve(
      commandIn(source) !== undefined || isFile(source)
        ? {
            digest: digestOf(source),
            ask: () => Promise.reject(new Error("A policy that was only named cannot be asked.")),
          }
        : null,
    ),
};
