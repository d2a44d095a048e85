import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { mend } from "../tools/walk.ts";
import { useCommand } from "./testing/command.ts";

const { path, shell } = useCommand();
const inProject = (name) => join(import.meta.dirname, "..", name);
beforeAll(() => cpSync(inProject("examples"), path("examples"), { recursive: true }));

test("the commands for a policy run, and the mended one gains", { timeout: 120_000 }, async () => {
  cpSync(path("examples/three-bugs.mjs"), path("mine.mjs"));
  mend(path("mine.mjs"), 0, 1, 2);
  const blocks = [...readFileSync(inProject("docs/policies.md"), "utf8").matchAll(/```sh\n([^]*?)```/g)];
  const out = await shell(blocks.map(([, commands]) => commands.replaceAll("101-150", "101-102")).join(""));
  expect(out).toMatch(/\| Trains on time \|.*\| \+\d/);
});

test("the commands for many episodes run, on fewer seeds", async () => {
  const [, commands] = /```sh\n([^]*?)```/.exec(readFileSync(inProject("docs/many-episodes.md"), "utf8"));
  const out = await shell(`mkdir many && cd many\n${commands.replaceAll("1-200", "1-3")}`);
  expect(out).toMatch(/3 pairs by seed[^]*3 pairs by seed[^]*yielder in 3 episodes[^]*seed-1.replay/);
});
