import { join } from "node:path";
import { defineConfig } from "vite";
import { OUTPUT } from "./bundle-output.ts";

/** Left alone, a game's rules come in a dozen chunks, each of which takes time to find and load. */
const CHUNKS = [
  { name: "core", tags: ["$initial" as const], priority: 2 },
  { name: "shared", test: /node_modules.(valibot|es-toolkit)|engine.(analysis|replay|text)/, priority: 1 },
  { name: (path: string) => /engine.(\w+).game\.ts$/.exec(path)?.[1] ?? null, debugName: "games" },
];

/** The library, for Node and browsers alike. Each game stays a chunk that loads on demand. */
export default defineConfig({
  root: join(import.meta.dirname, ".."),
  publicDir: false,
  logLevel: "warn",
  build: {
    target: "es2023",
    outDir: "lib/library",
    minify: false,
    license: { fileName: "licences.md" },
    rolldownOptions: { output: { ...OUTPUT, codeSplitting: { groups: CHUNKS } } },
    lib: { entry: "engine/index.ts", formats: ["es"], fileName: "index" },
  },
});
