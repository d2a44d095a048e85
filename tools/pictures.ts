// Makes the pictures in the docs and on the start page, from the samples and the built viewer.
import type { Page } from "@playwright/test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import SAMPLES from "../src/screens/start/samples.json" with { type: "json" };
import { inStudio, pictureDrawn } from "./browser.ts";

const ROOT = join(import.meta.dirname, "..");
const SETTLE_MS = 1500;
const THUMBNAIL = { width: 480, height: 270 };

const DOC_PICTURES: Record<string, [sample: string, view: string]> = {
  deadlock: ["rail-deadlock", "t=130&unit=T05&drawer=time-space"],
  "deadlock-summary": ["rail-deadlock", "t=71&unit=T24&panel=summary"],
  "deadlock-fix": [
    "rail-deadlock",
    "t=100&unit=T24&panel=what-if&edit=5:T24=hold&layout=split&drawer=ledger",
  ],
  spillback: [
    "city-gridlock",
    "t=2400&unit=lane:187&drawer=time-space&layers=signals_occupancy_heat_rings_spillback",
  ],
};

/** Shrinks the board's canvas in the page, which can write WebP where Playwright cannot. */
async function thumbnailOf(page: Page): Promise<Buffer> {
  const dataUrl = await page.locator(".board canvas").evaluate((board: HTMLCanvasElement, size) => {
    const canvas = Object.assign(document.createElement("canvas"), size);
    const context = Object.assign(canvas.getContext("2d") ?? {}, { imageSmoothingQuality: "high" });
    (context as CanvasRenderingContext2D).drawImage(board, 0, 0, size.width, size.height);
    return canvas.toDataURL("image/webp", 0.85);
  }, THUMBNAIL);
  return Buffer.from(dataUrl.split(",")[1], "base64");
}

await inStudio(async (studio) => {
  async function open(sample: string, view: string, options?: Parameters<typeof studio.newPage>[0]) {
    const page = await studio.newPage(options);
    await page.goto(studio.addressOf(readFileSync(join(ROOT, `public/samples/${sample}.replay.gz`)), view));
    await pictureDrawn(page);
    await page.waitForTimeout(SETTLE_MS);
    return page;
  }

  for (const { name, pictureTick } of SAMPLES) {
    for (const colorScheme of ["dark", "light"] as const) {
      // At this size the board is 16:9, and has no panel beside it.
      const page = await open(name, `t=${pictureTick}`, {
        colorScheme,
        viewport: { width: 704, height: 573 },
      });
      writeFileSync(join(ROOT, `public/thumbnails/${name}-${colorScheme}.webp`), await thumbnailOf(page));
      await page.close();
    }
  }

  mkdirSync(join(ROOT, "docs/pictures"), { recursive: true });
  for (const [name, [sample, view]] of Object.entries(DOC_PICTURES)) {
    const page = await open(sample, view);
    await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`) });
    await page.close();
  }

  const page = await open("rail-deadlock", "t=0");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("From tick").fill("48");
  await page.getByLabel("to tick", { exact: true }).fill("120");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save a GIF" }).click();
  await (await saving).saveAs(join(ROOT, "docs/pictures/deadlock.gif"));
});
