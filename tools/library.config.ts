import { join } from "node:path";
import { defineConfig } from "vite";
import { OUTPUT } from "./bundle-output.ts";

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
    rolldownOptions: { output: OUTPUT },
    lib: { entry: "engine/index.ts", formats: ["es"], fileName: "index" },
  },
});
