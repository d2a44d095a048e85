import type { Page } from "@playwright/test";
import { median, sum } from "es-toolkit";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { pictureDrawn, type SiteBrowser } from "../tools/browser.ts";
import { DIST } from "../tools/site.ts";
import { fresh, library, SCRATCH, type Recipe } from "./inputs.ts";
import { ms, report, times } from "./measure.ts";

const RUNS = 7;
const CASES: [Recipe, from: "file" | "link"][] = [
  ["Flatland default", "file"],
  ["Flatland default", "link"],
  ["Gridlock default", "file"],
  ["Gridlock default", "link"],
  ["Gridlock 10×", "file"],
];

export async function benchOpening(browser: SiteBrowser): Promise<void> {
  const emptyPage = await publishEmptyPage(browser);
  const header = ["Replay", "First picture", "Empty page", "Summary shown", "Script before the picture"];
  await report("Opening in a fresh page", header, CASES, async ([recipe, from]) => {
    const { bytes } = await fresh(recipe);
    const view = new URLSearchParams("t=0");
    const link = await library.episodeLink(
      await library.openReplay(bytes),
      browser.site.viewer,
      view,
      "never",
    );
    const address = from === "link" ? link.url : browser.addressOf(bytes, String(view));
    const [ours, empty]: Visit[][] = [[], []];
    // In turn, so that all meet the same machine.
    while (ours.length < RUNS) {
      empty.push(await visit(await browser.newPage(), emptyPage, "canvas"));
      ours.push(await visit(await browser.newPage(), address, ".headline"));
    }
    const pictureMs = (visits: Visit[]) => median(visits.map((one) => one.pictureMs));
    const scriptBytes = Math.max(...ours.map(({ scripts }) => sum(scripts.map(gzippedSize))));
    const summary = ms(median(ours.map((one) => one.completeMs)));
    return [
      `${recipe}, ${from}`,
      ms(pictureMs(ours)),
      `${ms(pictureMs(empty))} (${times(pictureMs(ours) / pictureMs(empty))})`,
      summary,
      `${Math.round(scriptBytes / 1000)} kB`,
    ];
  });
}

const gzippedSize = (url: string) => gzipSync(readFileSync(join(DIST, "assets", basename(url)))).length;

interface Visit {
  pictureMs: number;
  completeMs: number;
  /** What the page asked for before the picture. */
  scripts: string[];
}

async function visit(page: Page, address: string, lastToAppear: string): Promise<Visit> {
  await page.addInitScript((selector) => {
    const markOnce = (name: string, met: unknown) =>
      met && !performance.getEntriesByName(name)[0] && performance.mark(name);
    new MutationObserver(() => {
      markOnce("picture", document.documentElement.dataset.replayLoaded);
      markOnce("complete", document.querySelector(selector));
    }).observe(document, { attributeFilter: ["data-replay-loaded"], childList: true, subtree: true });
  }, lastToAppear);
  // Lets the last page finish closing, and this one starting.
  await page.waitForTimeout(300);
  await page.goto(address);
  await pictureDrawn(page);
  await page.waitForSelector(lastToAppear);
  const result = await page.evaluate(() => {
    const [pictureMs, completeMs] = ["picture", "complete"].map(
      (name) => performance.getEntriesByName(name)[0].startTime,
    );
    const fetched = performance
      .getEntriesByType("resource")
      .filter(({ name, startTime }) => name.endsWith(".js") && startTime < pictureMs);
    return { pictureMs, completeMs, scripts: fetched.map(({ name }) => name) };
  });
  await page.close();
  return result;
}

async function publishEmptyPage({ site }: SiteBrowser): Promise<string> {
  const outDir = join(SCRATCH, "empty-page");
  const root = join(import.meta.dirname, "empty-page");
  await build({ root, configFile: false, base: "./", logLevel: "error", build: { outDir, assetsDir: "" } });
  for (const name of readdirSync(outDir)) site.publish(name, readFileSync(join(outDir, name)));
  return site.publish("index.html", readFileSync(join(outDir, "index.html")));
}
