import { defineConfig, type Plugin } from "vitest/config";

const NAMED_IMPORT = /^import \{([^}]*)\} from ("[^"]+");/gm;

/**
 * Vitest turns each use of an import into a call of a getter, which makes the engines' loops several times
 * slower than they are when built. This reads each import once, and keeps every line where it was. It
 * relies on the games having no cycle of imports.
 */
const importOnce: Plugin = {
  name: "import-once",
  transform: {
    filter: { id: /engine\/games\/\w+\/\w+\/[\w-]+\.ts$/ },
    handler(code) {
      let count = 0;
      const rewritten = code.replace(NAMED_IMPORT, (_, names: string, source: string) => {
        const module = `imported${count++}`;
        return `import * as ${module} from ${source}; const {${names.replaceAll(" as ", ": ")}} = ${module};`;
      });
      return { code: rewritten, map: null };
    },
  },
};

const project = (name: string, folders: string[], isolate: boolean) => ({
  extends: true as const,
  test: { name, include: folders.map((folder) => `${folder}/**/*.test.ts`), isolate },
});

export default defineConfig({
  plugins: [importOnce],
  test: {
    testTimeout: 120_000,
    maxWorkers: "100%",
    // Files that share a process share its compiled engines, which halves their time. The page's tests mock
    // modules, and the command's code sets the engine's inflater, so neither may share with the engine's.
    projects: [
      project("command", ["tools", "cli"], false),
      project("engine", ["engine"], false),
      project("page", ["src"], true),
    ],
  },
});
