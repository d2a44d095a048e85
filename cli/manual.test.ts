import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { useCommand } from "./testing/command.ts";

const { path, shell } = useCommand();
const inProject = (name) => join(import.meta.dirname, "..", name);
beforeAll(() => cpSync(inProject("examples"), path("examples"), { recursive: true }));

test(
  "the walk from a lost episode to a gain runs, and prints what it quotes",
  { timeout: 300_000 },
  async () => {
    const manual = readFileSync(inProject("docs/policies.md"), "utf8");
    const steps = [...manual.matchAll(/```sh\n([^]*?)```(?:\s*```text\n([^]*?)\n```)?/g)];
    const outputs = (await shell(steps.map(([, commands]) => commands).join("echo ====\n"))).split("====\n");
    const quotes = steps.flatMap(
      ([, , quoted], step) => quoted?.split("\n").map((line) => [step, line]) ?? [],
    );
    expect(quotes.at(-1)[1]).toMatch(/Trains on time/);
    for (const [step, line] of quotes) expect(outputs[step]).toContain(line);
  },
);

test("the commands for many episodes run, on fewer seeds", async () => {
  const [, commands] = /```sh\n([^]*?)```/.exec(readFileSync(inProject("docs/many-episodes.md"), "utf8"));
  const out = await shell(`mkdir many && cd many\n${commands.replaceAll("1-200", "1-3")}`);
  expect(out).toMatch(/3 pairs by seed[^]*3 pairs by seed[^]*yielder in 3 episodes[^]*seed-1.replay/);
});
