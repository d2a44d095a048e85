import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{engine,src,cli,tools}/**/*.test.ts"], testTimeout: 120_000 },
});
