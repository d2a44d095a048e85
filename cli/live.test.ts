import { on, once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { isRunning, useCommand } from "./testing/command.ts";

const { path, put, start, run, json } = useCommand();

/** `until` gives the next status that the page would hear and that passes a test. */
async function watching(line) {
  const [address] = await once(createInterface(start(`${line} --watch --port 0 --no-open`).stdout), "line");
  const get = (url, options) => fetch(new URL(url, address), options);
  const input = Readable.fromWeb((await get("live")).body);
  const lines = on(
    createInterface({ input }).on("error", () => {}),
    "line",
  );
  async function until(passes) {
    for (;;) {
      const [text] = (await lines.next()).value;
      if (text.startsWith("data:") && passes(JSON.parse(text.slice(5)))) return JSON.parse(text.slice(5));
    }
  }
  return { address, get, until };
}

test("a save of an imported file plays again, even while the last version spins", async () => {
  put("mine.mjs", 'import { think } from "./parts/think.mjs"; export default () => (think(), {});');
  put("parts/think.mjs", 'export const think = () => console.log("first");');
  const { address, get, until } = await watching("whatif rail --policy 2-:Alpha=./mine.mjs -o out");
  const first = await until(({ episode }) => episode);
  expect([new URL(address).hostname, first.earlier.name]).toEqual(["127.0.0.1", "Recording"]);
  expect(await (await get(`${first.episode}.log`)).text()).toContain("first");
  expect((await get("live", { method: "POST" })).status).toBe(405);

  put("parts/think.mjs", "export const think = () => { for (;;); };");
  await until(({ playing }) => playing === 2);
  // As an editor saves that never leaves half a file.
  put("parts/think.tmp", 'export { think } from "./later.mjs";');
  renameSync(path("parts/think.tmp"), path("parts/think.mjs"));
  expect(await until(({ error }) => error)).toMatchObject({
    episode: first.episode,
    error: expect.stringContaining("later.mjs"),
  });

  put("parts/later.mjs", 'export const think = () => console.log("second");');
  const second = await until(({ error }) => !error);
  expect(second.earlier).toEqual({ url: first.episode, name: "Previous" });
  expect(Buffer.from(await (await get(second.episode)).arrayBuffer())).toEqual(readFileSync(path("out")));

  const { log, request } = await json("explain out --turn 3 --seat Alpha --no-hindsight");
  expect(log).toMatchObject([{ turn: 3, seat: 0, output: "second\n", reply: "{}" }]);
  expect(JSON.parse(request).view.turn).toBe(3);
  expect((await json("explain rail --turn 3 --seat Alpha --no-hindsight")).log).toBeNull();
});

test("a version that never loads is stopped by the next, and saving the same again keeps the previous one", async () => {
  const version = (say) => put("again.mjs", `export default () => ({ say: "${say}" });`);
  version("one");
  const { get, until } = await watching(
    "play flatland --set maxTicks=32 --seed 1 --seats again.mjs,yielder,yielder,yielder",
  );
  const first = await until(({ episode }) => episode);

  put("again.mjs", 'import fs from "node:fs"; fs.writeFileSync("pid", `${process.pid}`); for (;;);');
  await expect.poll(() => readFileSync(path("pid"), "utf8"), { timeout: 20_000 }).not.toBe("");
  version("two");
  const second = await until(({ earlier }) => earlier);
  await expect.poll(() => isRunning(readFileSync(path("pid"), "utf8")), { timeout: 10_000 }).toBe(false);

  version("two");
  const { earlier } = await until(({ episode }) => episode !== second.episode);
  expect([earlier.url, (await get(earlier.url)).status]).toEqual([first.episode, 200]);
});

test("with only baselines there is nothing to watch", async () => {
  expect(await run("play flatland --seed 1 --seats yielder --watch --no-open")).toMatchObject({
    code: 2,
    err: expect.stringContaining("nothing to watch"),
  });
});
