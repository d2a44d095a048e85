import type { Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pictureDrawn, type Studio } from "../tools/browser.ts";
import { fresh, freshFolder, type Recipe } from "./inputs.ts";
import { elapsedMs, megabytes, ms, report } from "./measure.ts";
import { watchFrames } from "./page-frames.ts";

/** The page's heap with its array buffers, and its live canvases, which are the board's textures. */
async function held(page: Page): Promise<[heap: string, canvases: string]> {
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 2; pass++) await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const { result } = await devtools.send("Runtime.evaluate", { expression: "HTMLCanvasElement.prototype" });
  const { objects } = await devtools.send("Runtime.queryObjects", {
    prototypeObjectId: result.objectId ?? "",
  });
  await devtools.detach();
  return [
    megabytes((usedSize + backingStorageSize) / 2 ** 20),
    /\d+/.exec(objects.description ?? "")?.[0] ?? "?",
  ];
}

async function show(page: Page, address: string): Promise<void> {
  await page.evaluate(() => delete document.documentElement.dataset.replayLoaded);
  await page.goto(address);
  await pictureDrawn(page);
  await page.locator(".headline").waitFor();
}

export async function benchMemory(studio: Studio): Promise<void> {
  const folder = await freshFolder(52);
  const addresses = readdirSync(folder).map((name) => studio.addressOf(readFileSync(join(folder, name))));
  const page = await studio.newPage();
  const openAll = async (some: string[]) => {
    for (const address of some) await show(page, address);
  };
  const loop = async (loops: number) => {
    await page.getByLabel("Speed").selectOption({ label: "64×" });
    for (let done = 0; done < loops; done++) {
      await page.keyboard.press("Home");
      await page.keyboard.press("Space");
      await page.getByTestId("ending").waitFor();
    }
  };
  const stages: [string, () => Promise<void>][] = [
    ["Two replays opened, one played through", () => openAll(addresses.slice(0, 2)).then(() => loop(1))],
    ["Played through ten more times", () => loop(10)],
    ["Ten more replays opened", () => openAll(addresses.slice(2, 12))],
    ["Forty more after those", () => openAll(addresses.slice(12))],
  ];
  await report("Memory of one page", ["After", "Heap", "Canvases"], stages, async ([name, stage]) => {
    await stage();
    return [name, ...(await held(page))];
  });
  await page.close();

  const sizes: Recipe[] = [
    "Flatland 1×",
    "Flatland 10×",
    "Flatland largest",
    "Gridlock default",
    "Gridlock 10×",
    "Gridlock largest",
  ];
  await report("Memory by size", ["Replay", "To the summary", "Heap"], sizes, async (recipe) => {
    const address = studio.addressOf((await fresh(recipe)).bytes);
    const own = await studio.newPage();
    const row = [recipe, ms(await elapsedMs(() => show(own, address))), (await held(own))[0]];
    await own.close();
    return row;
  });
}

export async function benchManyInPage(studio: Studio): Promise<void> {
  const folder = await freshFolder(1000);
  const files = readdirSync(folder).map((name) => ({
    name,
    url: studio.site.publish(name, readFileSync(join(folder, name))),
  }));
  await report(
    "Many episodes in the page",
    ["Episodes", "A second", "Frames a second", "Heap"],
    [1, 10],
    async (copies) => {
      const list = Array.from({ length: copies }, () => files).flat();
      const page = await studio.newPage();
      await page.goto(
        `${studio.site.viewer}#batch=${encodeURIComponent(studio.site.publish("batch.json", JSON.stringify(list)))}`,
      );
      await page.getByText(/^Scanned/).waitFor();
      let frames = "";
      const took = await elapsedMs(async () => {
        frames = await watchFrames(page, () => page.getByText(/^[\d,]+ episodes$/).waitFor());
      });
      const row = [
        String(list.length),
        ((1000 * list.length) / took).toFixed(0),
        frames,
        (await held(page))[0],
      ];
      await page.close();
      return row;
    },
  );
}
