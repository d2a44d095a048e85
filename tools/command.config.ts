import { join } from "node:path";
import { defineConfig } from "vite";
import { OUTPUT } from "./bundle-output.ts";

/** The command, with its libraries inside: a few large files start faster than many small ones. */
export default defineConfig({
  root: join(import.meta.dirname, ".."),
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "lib/cli",
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { signalbox: "cli/signalbox.ts", worker: "cli/batch/worker.ts" },
      // Side by side, so that any chunk finds the worker and the viewer by the same relative path.
      output: { ...OUTPUT, chunkFileNames: "[name]-[hash].js" },
    },
  },
});
