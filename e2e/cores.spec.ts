import { findFixes, playEpisode, writeReplay } from "../engine/index.ts";
import { plainText } from "../engine/text/prose.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("a search with cores to spare uses them, and finds what the library finds on one", async ({
  viewer,
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  const replay = await playEpisode("gridlock", { seed: 7n, settings: { episodeTicks: "1440" } });
  await viewer.open(await writeReplay(replay), "t=0&panel=what-if");
  await viewer.click("Find a fix");
  await viewer.click("Search");
  await expect(page.getByTestId("search-note")).toHaveAttribute("data-status", "done", { timeout: 90_000 });

  const [best] = await findFixes(replay);
  await expect(viewer.panel.locator(".fixes button").first()).toContainText(plainText(best.effect.text));
  const hasTheGame = () => performance.getEntries().some(({ name }) => name.includes("gridlock-jobs"));
  const working = await Promise.all(page.workers().map((worker) => worker.evaluate(hasTheGame)));
  // Each worker holds a lock, unless it is a spare.
  const { held } = await page.evaluate(() => navigator.locks.query());
  expect(working.filter(Boolean)).toHaveLength(held.length + 1);
});
