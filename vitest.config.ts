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

export default defineConfig({
  plugins: [importOnce],
  test: { include: ["{engine,src,cli,tools}/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
});
