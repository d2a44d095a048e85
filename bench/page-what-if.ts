import { pictureDrawn, type Studio } from "../tools/browser.ts";
import { fresh, type Recipe } from "./inputs.ts";
import { elapsedMs, medianOf, ms, report } from "./measure.ts";
import { watchFrames } from "./page-frames.ts";

const SIZES: Recipe[] = ["Flatland default", "Gridlock default"];

export async function benchWhatIfInPage(studio: Studio): Promise<void> {
  const header = ["Replay", "Edit to result", "Fix search", "Frames a second meanwhile"];
  await report("What-ifs in the page", header, SIZES, async (recipe) => {
    const page = await studio.newPage();
    await page.goto(studio.addressOf((await fresh(recipe)).bytes, "t=0&panel=what-if"));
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
