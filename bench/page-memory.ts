import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pictureDrawn, type SiteBrowser } from "../tools/browser.ts";
import { fresh, freshFolder, freshRounds, type Recipe } from "./inputs.ts";
import { elapsedMs, megabytes, ms, report } from "./measure.ts";
import { watchFrames } from "./page-frames.ts";
import { choose, tableFilled } from "./page-table.ts";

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

export async function benchMemory(browser: SiteBrowser): Promise<void> {
  const folder = await freshFolder(52);
  const addresses = readdirSync(folder).map((name) => browser.addressOf(readFileSync(join(folder, name))));
  const page = await browser.newPage();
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
    const address = browser.addressOf((await fresh(recipe)).bytes);
    const own = await browser.newPage();
    const row = [recipe, ms(await elapsedMs(() => show(own, address))), (await held(own))[0]];
    await own.close();
    return row;
  });
}

export async function benchManyInPage(browser: SiteBrowser): Promise<void> {
  const header = ["Episodes", "A second", "Frames a second", "Heap", "The tab's process"];
  await report("Many episodes in the page", header, await freshRounds(), async ({ name, path, count }) => {
    const page = await choose(browser, path);
    let frames = "";
    const took = await elapsedMs(async () => {
      frames = await watchFrames(page, () => tableFilled(page));
    });
    const [resident, [heap]] = [await residentMegabytes(page), await held(page)];
    await page.close();
    return [name, ((1000 * count) / took).toFixed(0), frames, heap, megabytes(resident)];
  });
}

/** Of the largest of the browser's tabs, with the browser's own code. */
async function residentMegabytes(page: Page): Promise<number> {
  const devtools = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", tabs.join()], { encoding: "utf8" });
  return Math.max(...sizes.split("\n").map(Number)) / 1024;
}
