import type { Page } from "@playwright/test";
import { sortBy } from "es-toolkit";
import { pictureDrawn, type SiteBrowser } from "../tools/browser.ts";
import { fresh, type Recipe } from "./inputs.ts";
import { elapsedMs, medianOf, ms, report } from "./measure.ts";
import { watchFrames } from "./page-frames.ts";
import { PICTURE, shownAtMs, visitMarking } from "./page-marks.ts";

const SIZES: Recipe[] = ["Flatland default", "Gridlock default"];
const REVIEW_RUNS = 5;

export async function benchWhatIfInPage(browser: SiteBrowser): Promise<void> {
  const header = ["Replay", "Edit to result", "Fix search", "Frames a second meanwhile"];
  await report("What-ifs in the page", header, SIZES, async (recipe) => {
    const page = await browser.newPage();
    await page.goto(browser.addressOf((await fresh(recipe)).bytes, "t=0&panel=what-if"));
    await pictureDrawn(page);
    const control = page.locator(".controls select").first();

    const edit = async () => {
      const took = await control.evaluate(
        (select: HTMLSelectElement) =>
          new Promise<number>((resolve) => {
            const start = performance.now();
            const done = () =>
              document.querySelector("[data-testid=what-if-result]") && resolve(performance.now() - start);
            new MutationObserver(done).observe(document.body, { childList: true, subtree: true });
            select.selectedIndex = (select.selectedIndex + 1) % select.length;
            select.dispatchEvent(new Event("change", { bubbles: true }));
          }),
      );
      await page.getByRole("progressbar").waitFor({ state: "detached" });
      await page.getByRole("button", { name: "Discard the what-if" }).click();
      return took;
    };
    const editMs = await medianOf(7, edit);

    await page.getByRole("button", { name: "Find a fix" }).click();
    await page.getByRole("button", { name: "Search" }).click();
    let frames = "";
    const searchMs = await elapsedMs(async () => {
      frames = await watchFrames(page, () =>
        page.waitForFunction(() => document.querySelector("[data-status=done]")),
      );
    });
    await page.close();
    return [recipe, ms(editMs), ms(searchMs), frames];
  });
}

/** The review starts by itself once the replay is drawn. It is timed from then. Play takes most of a core from it. */
export async function benchReviewInPage(browser: SiteBrowser): Promise<void> {
  const header = ["Replay", "First lesson or split", "Whole review", "Frames a second meanwhile"];
  const cases = SIZES.flatMap((recipe) => ["paused", "playing"].map((state) => ({ recipe, state })));
  await report("The review in the page", header, cases, async ({ recipe, state }) => {
    const address = browser.addressOf((await fresh(recipe)).bytes, "t=0");
    const visits = [];
    while (visits.length < REVIEW_RUNS)
      visits.push(await timeReview(await browser.newPage(), address, state === "playing"));
    const { firstMs, wholeMs, frames } = sortBy(visits, ["firstMs"])[REVIEW_RUNS >> 1];
    return [`${recipe}, ${state}`, ms(firstMs), ms(wholeMs), frames];
  });
}

async function timeReview(page: Page, address: string, playing: boolean) {
  const [summary, first, whole] = [".headline", ".lessons .gain, .margins", ".summary[aria-busy=false]"];
  await visitMarking(page, address, [PICTURE, summary, first, whole]);
  await shownAtMs(page, summary);
  if (playing) await page.keyboard.press("Space");
  const frames = await watchFrames(page, () => shownAtMs(page, whole));
  const [drawnAt, firstAt, wholeAt] = await Promise.all(
    [PICTURE, first, whole].map((one) => shownAtMs(page, one)),
  );
  await page.close();
  return { firstMs: firstAt - drawnAt, wholeMs: wholeAt - drawnAt, frames };
}
