// Makes the pictures in the docs and on the start page, from the samples and the built viewer.
import type { BrowserContextOptions, Page } from "@playwright/test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Gif } from "../src/board/gif.ts";
import { PALETTES } from "../src/ui/theme/palette.ts";
import SAMPLES from "../src/screens/start/samples.json" with { type: "json" };
import { withBrowser, pictureDrawn } from "./browser.ts";
import { mend, startWalk } from "./walk.ts";

const ROOT = join(import.meta.dirname, "..");
const SETTLE_MS = 1500;
const THUMBNAIL = { width: 480, height: 270 };
const SCREEN = { width: 1280, height: 800 };
const FILM = { view: "t=48&speed=2", frames: 80, frameMs: 70, lastFrameMs: 3000 };

const DOC_PICTURES: Record<string, [sample: string, view: string, options?: BrowserContextOptions]> = {
  deadlock: ["rail-deadlock", "t=130&unit=T05&drawer=time-space&range=0_212"],
  "deadlock-fix": [
    "rail-deadlock",
    "t=130&panel=what-if&turn-seat=3&edit=5:T24=hold&layout=split&drawer=ledger",
  ],
  spillback: ["city-gridlock", "t=2400&unit=lane:105", { colorScheme: "light" }],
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

/** The page's pixels. The browser decodes its own screenshot, since Node cannot. */
async function pixelsOf(page: Page): Promise<ImageData> {
  const base64 = await page.evaluate(
    async (png) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return (new Uint8Array(data.buffer) as Uint8Array & { toBase64(): string }).toBase64();
    },
    (await page.screenshot()).toString("base64"),
  );
  return { ...SCREEN, colorSpace: "srgb", data: new Uint8ClampedArray(Buffer.from(base64, "base64")) };
}

/** The whole screen in play. The page's clock is moved by hand, so that a slow machine makes the same film. */
async function filmOf(page: Page): Promise<Buffer> {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.press("Space");
  const frames: ImageData[] = [];
  while (frames.length < FILM.frames) {
    await page.clock.runFor(FILM.frameMs);
    frames.push(await pixelsOf(page));
  }
  const gif = new Gif([frames[0], frames.at(-1)!], Object.values(PALETTES.dark));
  for (const frame of frames) gif.add(frame, frame === frames.at(-1) ? FILM.lastFrameMs : FILM.frameMs);
  return Buffer.from(await gif.finish().arrayBuffer());
}

await withBrowser(async (browser) => {
  async function open(sample: string, view: string, options?: BrowserContextOptions) {
    const page = await browser.newPage(options);
    await page.goto(browser.addressOf(readFileSync(join(ROOT, `public/samples/${sample}.replay.gz`)), view));
    await pictureDrawn(page);
    await page.waitForTimeout(SETTLE_MS);
    return page;
  }

  for (const { name, pictureTick } of SAMPLES) {
    for (const colorScheme of ["dark", "light"] as const) {
      // At this size the board is 16:9, and has no panel beside it.
      const page = await open(name, `t=${pictureTick}`, {
        colorScheme,
        viewport: { width: 640, height: 610 },
      });
      writeFileSync(join(ROOT, `public/thumbnails/${name}-${colorScheme}.webp`), await thumbnailOf(page));
      await page.close();
    }
  }

  mkdirSync(join(ROOT, "docs/pictures"), { recursive: true });
  /** The timeline and the Summary are whole only once the episode has been reviewed. */
  async function openReviewed(sample: string, view: string, options?: BrowserContextOptions) {
    const page = await open(sample, view, { viewport: SCREEN, ...options });
    await page.locator(".timeline[aria-busy=false]").waitFor();
    return page;
  }

  for (const [name, [sample, view, options]] of Object.entries(DOC_PICTURES)) {
    const page = await openReviewed(sample, view, options);
    await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`) });
    await page.close();
  }
  const walk = await startWalk();
  try {
    const page = await browser.newPage({ viewport: SCREEN });
    await page.goto(walk.address);
    await pictureDrawn(page);
    mend(walk.policy, 1);
    await page.getByTestId("outcome").waitFor();
    await page.getByRole("button", { name: /threw/ }).last().click();
    await page.locator(".timeline[aria-busy=false]").waitFor();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: join(ROOT, "docs/pictures/policy.png") });
    await page.close();
  } finally {
    walk.stop();
  }
  const film = await filmOf(await openReviewed("rail-deadlock", FILM.view));
  writeFileSync(join(ROOT, "docs/pictures/screen.gif"), film);
});
