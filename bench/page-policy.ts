// What a policy's author waits for in the page: the next save, and advice.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pictureDrawn, type SiteBrowser } from "../tools/browser.ts";
import { mend, startWalk } from "../tools/walk.ts";
import { signalbox } from "./command.ts";
import { SCRATCH, SEED } from "./inputs.ts";
import { elapsedMs, medianOf, ms, report } from "./measure.ts";
import { choose, tableFilled } from "./page-table.ts";

const SAVES = 7;
const THINKING_MS = 3000;

export async function benchPolicyInPage(browser: SiteBrowser): Promise<void> {
  await report("The live loop", ["Policy", "From a save to the picture"], ["Three bugs"], async (name) => [
    name,
    ms(await timeSaves(browser)),
  ]);
  const players = [
    ["flatland", "yielder"],
    ["gridlock", "dispatcher"],
  ];
  const header = ["100 episodes, four seats", "First figures", "All"];
  await report("Tactics in the page", header, players, async ([game, player]) => {
    const folder = join(SCRATCH, `habits-${game}`);
    signalbox("play", game, "--seats", player, "--seeds", `${SEED}-${SEED + 99n}`, "-o", folder);
    const page = await choose(browser, folder);
    await tableFilled(page);
    await page.getByRole("tab", { name: "Habits" }).click();
    await page.locator(".empty").getByRole("button", { name: player }).click();
    const firstMs = await elapsedMs(() => page.locator(".answer > :not(header)").first().waitFor());
    const restMs = await elapsedMs(() => page.getByTestId("review-progress").waitFor({ state: "detached" }));
    await page.close();
    return [game, ms(firstMs), ms(firstMs + restMs)];
  });
}

/** Each save mends the manual's three bugs or puts them back, so that the score changes. */
async function timeSaves(browser: SiteBrowser): Promise<number> {
  const { address, policy, stop } = await startWalk();
  const buggy = readFileSync(policy, "utf8");
  const page = await browser.newPage();
  await page.goto(address);
  await pictureDrawn(page);
  const outcome = () => document.querySelector("[data-testid=outcome]")?.textContent ?? "";
  const took = await medianOf(SAVES, async () => {
    await page.waitForTimeout(THINKING_MS);
    const before = await page.evaluate(outcome);
    return elapsedMs(async () => {
      if (readFileSync(policy, "utf8") === buggy) mend(policy, 0, 1, 2);
      else writeFileSync(policy, buggy);
      await page.waitForFunction((old) => {
        const shown = document.querySelector("[data-testid=outcome]")?.textContent;
        return shown && shown !== old;
      }, before);
    });
  });
  await page.close();
  stop();
  return took;
}
