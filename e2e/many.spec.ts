import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { round } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

const rowsOf = (page) => page.getByRole("rowgroup").getByRole("row");

async function dropRound(viewer) {
  await viewer.start();
  await viewer.drop(await round());
  await expect(viewer.page.getByTestId("batch-count")).toHaveText("6 episodes");
}

test("a dropped folder fills a table, worst first, with each problem as a row", async ({
  viewer,
  page,
}, info) => {
  const folder = info.outputPath("round");
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(await round())) writeFileSync(join(folder, name), content);
  await viewer.start();
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  const rows = rowsOf(page);
  await expect(rows).toHaveCount(6);
  await expect(rows.first()).toContainText(/ereq_deadlock.*main_a.*15195.*verified/);
  await expect(rows.filter({ hasText: "diverged" })).toContainText("diverged at 264");
  await expect(rows.last()).toContainText(/ereq_empty.*Unreadable.*empty/);
});

test("a row opens at its worst moment, and Back returns to the table as it was", async ({ viewer, page }) => {
  await dropRound(viewer);
  await page.getByLabel("Filter by text").fill("flatland");
  await viewer.click("Seed");
  const order = [/ereq_second/, /ereq_deadlock/];
  await expect(rowsOf(page)).toHaveText(order);
  await viewer.click("ereq_deadlock.replay");
  await viewer.expectTick(86);
  await page.goBack();
  await expect(rowsOf(page)).toHaveText(order);

  for (const box of await page.getByRole("checkbox").all()) await box.check();
  await viewer.click(/^Compare/);
  await expect(page.locator(".board canvas")).toHaveCount(2);
});

test("players are totalled by variant, and hot spots list their episodes", async ({ viewer, page }) => {
  await dropRound(viewer);
  await viewer.click("Players", "tab");
  const calm = page.getByRole("region", { name: "Gridlock · default" });
  await expect(calm.getByRole("row").nth(1)).toContainText("184.0");
  await expect(page.getByRole("table")).toHaveCount(3);

  await viewer.click("Hot spots", "tab");
  await expect(page.locator(".spot-map canvas")).toBeVisible();
  await viewer.click(/1 lock-up/);
  await viewer.click(/ereq_deadlock/);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("seed 42");
});

test("a list of files, as `signalbox view FOLDER` serves it, fills the table", async ({
  viewer,
  page,
  site,
}) => {
  const list = [{ name: "one.replay", url: viewer.urlOf((await round())["ereq_calm.replay"]) }];
  await page.goto(
    `${site.viewer}#batch=${encodeURIComponent(site.publish("list.json", JSON.stringify(list)))}`,
  );
  await expect(rowsOf(page)).toHaveText([/one\.replay.*183.*183.*184.*186/]);
  await page.getByLabel("Filter by text").fill("nothing");
  await expect(page).toHaveURL(/text=nothing/);
  await page.reload();
  await expect(page.getByTestId("batch-count")).toHaveText("0 of 1 episode");
});
