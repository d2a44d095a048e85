import { defineConfig } from "vitest/config";

/** Kept apart from the other tests, since it installs and builds the whole package. */
export default defineConfig({
  test: { include: ["tools/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
