import react from "@vitejs/plugin-react";
import { chmod, readFile } from "node:fs/promises";
import { builtinModules } from "node:module";
import { join } from "node:path";
import {
  defineConfig,
  esmExternalRequirePlugin,
  mergeConfig,
  minify,
  transformWithOxc,
  type Plugin,
  type UserConfig,
} from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/**
 * Two of Vite's habits slow the engines. It turns top-level `const` into `var`, which V8 cannot fold into loops.
 * And it compresses each function that has one caller into a closure, which is made anew at every tick.
 */
const rolldownOptions = { output: { topLevelVar: false, minify: { compress: false } } };

/** In old syntax, since one of its jobs is to tell an old browser that it is too old. */
const inlineBoot: Plugin = {
  name: "inline-boot",
  async transformIndexHtml(html) {
    const path = join(import.meta.dirname, "src/boot.ts");
    const { code } = await transformWithOxc(await readFile(path, "utf8"), path, { target: "es2018" });
    const small = await minify("boot.js", code, { compress: false });
    return html.replace("<!-- src/boot.ts -->", () => `<script>${small.code}</script>`);
  },
};

const COMMON: UserConfig = {
  plugins: [inlineBoot],
  root: import.meta.dirname,
  base: "./",
  logLevel: "warn",
  build: { target: "es2023", cssCodeSplit: false, chunkSizeWarningLimit: 800, rolldownOptions },
  worker: { rolldownOptions },
};

/** The entry loads React and PixiJS by itself, but the browser can be fetching them meanwhile. */
const preloadRenderer: Plugin = {
  name: "preload-renderer",
  transformIndexHtml(_, { bundle = {} }) {
    const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
    const scripts = new Set(chunks.filter(({ name }) => name === "App").map(({ fileName }) => fileName));
    for (const file of scripts)
      chunks.find(({ fileName }) => fileName === file)?.imports.forEach((next) => scripts.add(next));
    return [...scripts].map((file) => ({
      tag: "link",
      attrs: { rel: "modulepreload", crossorigin: true, href: `./${file}` },
      injectTo: "head",
    }));
  },
};

/** Vite lists the licences of scripts only. */
const fontLicence: Plugin = {
  name: "font-licence",
  async generateBundle() {
    const path = join(import.meta.dirname, "node_modules/@fontsource-variable/inter/LICENSE");
    this.emitFile({ type: "asset", fileName: "licence-inter.txt", source: await readFile(path) });
  },
};

const namedStandalone: Plugin = {
  name: "named-standalone",
  enforce: "post",
  generateBundle(_, bundle) {
    bundle["index.html"].fileName = "standalone.html";
  },
};

/** `npm link` sets this bit only once, and each build makes the file anew. */
const executable: Plugin = {
  name: "executable",
  writeBundle: ({ dir = "" }) => chmod(join(dir, "cli/signalbox.js"), 0o755),
};

const pythonDebugger: Plugin = {
  name: "python-debugger",
  async generateBundle() {
    const source = await readFile(join(import.meta.dirname, "cli/policy/signalbox_pdb.py"));
    this.emitFile({ type: "asset", fileName: "python/signalbox_pdb.py", source });
  },
};

/** Left alone, a game comes in a dozen chunks, each of which takes time to find and load. */
const GAME_CHUNKS = {
  name: (path: string) => /games.(\w+).(game|art|format.pack)\.ts$/.exec(path)?.[1] ?? null,
  debugName: "games",
};

/** What the games' chunks share. Left to the first game that imports it, it would make the other load that game too. */
const SHARED_CHUNK = {
  name: "shared",
  test: /valibot|exodus|engine.(analysis|core|policy|text|link.(codec|envelope))|es-toolkit|board.(caption|geometry|moves|pen|scene|spots)/,
  priority: 2,
};
const START_CHUNK = { name: "start", tags: ["$initial" as const], priority: 3 };

/** Each request costs time, so the first picture takes few: the start, the screen with React, PixiJS and a game. */
const PAGE_CHUNKS = [
  START_CHUNK,
  SHARED_CHUNK,
  {
    name: "ui",
    test: /node_modules.(react-dom|d3-zoom|lucide)|src.screens.(Header|Notices|replay.(Prose|timeline.\w+|stage.(Feed|Cards)))\.tsx|src.ui.(on-demand|Guard|Panes)/,
    priority: 1,
  },
  GAME_CHUNKS,
];

/** A worker draws nothing, and needs the rest of a game as soon as it needs any. */
const WORKER_CHUNKS = [
  START_CHUNK,
  SHARED_CHUNK,
  {
    name: (path: string) => /engine.games.(\w+)[/\\]/.exec(path)?.[1].concat("-jobs") ?? null,
    debugName: "games",
  },
];

const PAGE: UserConfig = {
  plugins: [react(), preloadRenderer, fontLicence],
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: { groups: WORKER_CHUNKS } } } },
  build: {
    license: { fileName: "licences.md" },
    rolldownOptions: {
      // PixiJS never loads these for us, and they would split what it shares with them into more chunks.
      external: /(browser|webworker)All\.mjs$/,
      output: { codeSplitting: { groups: PAGE_CHUNKS } },
    },
  },
};

/** The whole viewer in one file, into which an export puts its replay. */
const STANDALONE: UserConfig = {
  publicDir: false,
  plugins: [react(), viteSingleFile(), namedStandalone],
  // A page opened from disk may start only a classic worker, from a blob.
  resolve: { alias: [{ find: /^(.*)\?worker$/, replacement: "$1?worker&inline" }] },
  worker: { format: "iife" },
  build: { emptyOutDir: false },
};

const LIB_CHUNKS = [
  // All that a module's fresh thread loads.
  { name: "answering", test: /answering|rail-map/, priority: 2 },
  {
    name: "core",
    test: /valibot|es-toolkit|engine.(analysis|core|input(?!.(tar|zip-directory))|link|report|text)\W/,
    priority: 1,
  },
  GAME_CHUNKS,
];

const DECODER = "@exodus/bytes/encoding-browser.js";

/** The command and the library, which share one copy of the engine and hold their own dependencies. */
const LIB: UserConfig = {
  publicDir: false,
  // Otherwise a helper that all chunks share would import Node's `require`, and browsers could not load the library.
  plugins: [
    esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] }),
    executable,
    pythonDebugger,
  ],
  ssr: { noExternal: true },
  // Its build for Node has decoders of its own, which take longer to load than a replay takes to open.
  resolve: {
    alias: { [DECODER]: join(import.meta.dirname, "node_modules", DECODER.replace(".js", ".browser.js")) },
  },
  build: {
    ssr: true,
    outDir: "lib",
    license: { fileName: "licences.md" },
    rolldownOptions: {
      // What the page loads late, the command has in one chunk.
      checks: { ineffectiveDynamicImport: false },
      treeshake: { moduleSideEffects: "no-external" },
      input: {
        "cli/signalbox": "cli/signalbox.ts",
        "cli/worker": "cli/threads/worker.ts",
        "cli/policy-host": "cli/policy/module-host.ts",
        "cli/policy-thread": "cli/policy/module-thread.ts",
        "library/node": "cli/library.ts",
        "library/index": "engine/index.ts",
      },
      output: {
        minify: "dce-only",
        // As deep as the entries, so that any code finds the worker and the viewer by the same relative path.
        chunkFileNames: "chunks/[name]-[hash].js",
        codeSplitting: { groups: LIB_CHUNKS },
      },
    },
  },
};

const BY_MODE: Record<string, UserConfig> = { standalone: STANDALONE, lib: LIB };

export default defineConfig(({ mode }) => mergeConfig(COMMON, BY_MODE[mode] ?? PAGE));
