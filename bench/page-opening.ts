import type { Page } from "@playwright/test";
import { median, sum } from "es-toolkit";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import type { SiteBrowser } from "../tools/browser.ts";
import { DIST } from "../tools/site.ts";
import { fresh, library, SCRATCH, type Recipe } from "./inputs.ts";
import { ms, report, times } from "./measure.ts";
import { PICTURE, shownAtMs, visitMarking } from "./page-marks.ts";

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
  await visitMarking(page, address, [PICTURE, lastToAppear]);
  const [pictureMs, completeMs] = [await shownAtMs(page, PICTURE), await shownAtMs(page, lastToAppear)];
  const scripts = await page.evaluate(
    (beforeMs) =>
      performance
        .getEntriesByType("resource")
        .filter(({ name, startTime }) => name.endsWith(".js") && startTime < beforeMs)
        .map(({ name }) => name),
    pictureMs,
  );
  await page.close();
  return { pictureMs, completeMs, scripts };
}

async function publishEmptyPage({ site }: SiteBrowser): Promise<string> {
  const outDir = join(SCRATCH, "empty-page");
  const root = join(import.meta.dirname, "empty-page");
  await build({ root, configFile: false, base: "./", logLevel: "error", build: { outDir, assetsDir: "" } });
  for (const name of readdirSync(outDir)) site.publish(name, readFileSync(join(outDir, name)));
  return site.publish("index.html", readFileSync(join(outDir, "index.html")));
}
