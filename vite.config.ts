import react from "@vitejs/plugin-react";
import { readFile, rename } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build, defineConfig, type Plugin, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { OUTPUT } from "./tools/bundle-output.ts";

const shared: UserConfig = {
  root: import.meta.dirname,
  base: "./",
  build: {
    target: "es2023",
    cssCodeSplit: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: { output: { ...OUTPUT } },
  },
};

/** The whole viewer in one file, into which an export puts its replay. */
function standalonePage(): Plugin {
  let outDir = "";
  return {
    name: "standalone-page",
    apply: "build",
    configResolved: (config) => void (outDir = resolve(config.root, config.build.outDir)),
    // Built first, while the name index.html is still free.
    async generateBundle() {
      await build({
        ...shared,
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        plugins: [react(), viteSingleFile()],
        // A page opened from disk may start only a classic worker, from a blob.
        resolve: { alias: [{ find: /^(.*)\?worker$/, replacement: "$1?worker&inline" }] },
        worker: { format: "iife", rolldownOptions: { output: { ...OUTPUT } } },
        build: { ...shared.build, outDir, emptyOutDir: false },
      });
      await rename(join(outDir, "index.html"), join(outDir, "standalone.html"));
    },
  };
}

/** The entry loads React and PixiJS by itself, but the browser can be fetching them meanwhile. */
function preloadRenderer(): Plugin {
  return {
    name: "preload-renderer",
    transformIndexHtml(_, { bundle = {} }) {
      const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
      const render = chunks.find(({ name }) => name === "render");
      const scripts = render ? [render.fileName, ...render.imports] : [];
      return scripts.map((file) => ({
        tag: "link",
        attrs: { rel: "modulepreload", crossorigin: true, href: `./${file}` },
        injectTo: "head",
      }));
    },
  };
}

/** Vite lists the licences of scripts only. */
function fontLicence(): Plugin {
  return {
    name: "font-licence",
    async generateBundle() {
      const source = await readFile(
        join(import.meta.dirname, "node_modules/@fontsource-variable/inter/LICENSE"),
      );
      this.emitFile({ type: "asset", fileName: "licence-inter.txt", source });
    },
  };
}

/** Left alone, a game comes in a dozen chunks, and each request holds up the first picture. */
const CHUNKS = [
  { name: "start", tags: ["$initial" as const], priority: 2 },
  {
    name: "shared",
    test: /valibot|engine.(analysis|replay|text|whatif)|es-toolkit|board.(caption|geometry|moves|pen|scene)/,
    priority: 1,
  },
  { name: "ui", test: /node_modules.react-dom|src.ui.(controls|Prose)\.tsx/, priority: 1 },
  { name: (path: string) => /(\w+).(game|art)\.ts$/.exec(path)?.[1] ?? null, debugName: "games" },
];

export default defineConfig({
  ...shared,
  plugins: [react(), preloadRenderer(), fontLicence(), standalonePage()],
  build: {
    ...shared.build,
    license: { fileName: "licences.md" },
    rolldownOptions: { output: { ...OUTPUT, codeSplitting: { groups: CHUNKS } } },
  },
  worker: { format: "es", rolldownOptions: { output: { ...OUTPUT } } },
});
