import { calmCity, deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test("a link with no tick plays, says what the game is, and keeps the result until the end", async ({
  viewer,
  page,
}) => {
  // The breakpoint holds play still while the page is read.
  await viewer.open((await deadlock()).bytes, "speed=32&break=log:deadlock&armed=1");
  await viewer.expectTick(86);
  await expect(viewer.panel).toContainText("win together if at least 15 trains arrive on time");
  await expect(page.getByRole("list", { name: "Feed" })).toContainText("deadlock");
  await expect(viewer.panel).toContainText("T21 and T23 deadlock");
  await expect(page.locator("body")).not.toContainText(/exactly par|15 of 24|possible/);
  await expect(page.locator(".scrubber button")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Skip lulls", pressed: true })).toBeVisible();

  await viewer.click("Breakpoint");
  await page.getByLabel("Pause there when playing").uncheck();
  await viewer.press("Escape");
  await page.getByLabel("Speed").selectOption({ label: "0.25×" });
  await viewer.click("Play");
  await expect(page, "its address is one to watch").toHaveURL(/#speed=0.25&/);
  await Promise.all([
    page.getByText(/Skipped \d+ ticks/).waitFor(),
    page.getByLabel("Speed").selectOption({ label: "32×" }),
  ]);
  const card = page.getByRole("region", { name: "Result" });
  await expect(card).toContainText("The team made par");
  await expect(card).toContainText(/T21 and T23 deadlock.*tick 86/);
  const [above, board] = [await card.boundingBox(), await viewer.board.boundingBox()];
  expect(above.y + above.height, "it covers none of the board").toBeLessThanOrEqual(board.y);
  await expect(viewer.panel).toContainText("15 of 24");
  await page.getByLabel("Speed").selectOption({ label: "0.25×" });
  await viewer.click("Watch again");
  await expect(card).toHaveCount(0);
});

test("a spectator who looks around is told nothing that is yet to come", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "speed=0.25");
  await viewer.slider.fill("100");
  await page.reload();
  await viewer.loaded();
  await viewer.click("Pause");
  const now = await viewer.tick();
  expect(now, "a reload goes on from where it was").toBeGreaterThanOrEqual(100);
  const latest = async () =>
    Math.max(...(await viewer.panel.locator(".history li > :first-child").allTextContents()).map(Number));
  await page
    .getByRole("region", { name: "Scores" })
    .getByRole("button", { name: "T21: in a deadlock" })
    .click();
  await expect(page.getByTestId("inspection")).toContainText(/T21.*In a deadlock/);
  await expect(viewer.panel.locator(".history")).toBeVisible();
  expect(await latest()).toBeLessThanOrEqual(now);
  await expect(viewer.panel).not.toContainText(/–end|on time and/);
  await viewer.click("Log", "tab");
  await expect(viewer.panel.locator("li.now")).toBeVisible();
  expect(await latest()).toBeLessThanOrEqual(now);
  await expect(page.locator(".decision")).toHaveCount(0);
});

test("a spectator who asks is told, and a link can be made for another", async ({ viewer, page }) => {
  await viewer.open((await calmCity()).bytes, "");
  await expect(viewer.panel).toContainText("delivers the most wins");
  await viewer.click("Show the result");
  await expect(viewer.panel).toContainText("won with 186 parcels");

  await viewer.sharedLink();
  await page.getByLabel("Plays from the start").check();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#episode=/);
  await viewer.visit(await field.inputValue());
  await expect(viewer.panel).toContainText("You are watching Gridlock");
  await viewer.click("Summary", "tab");
  await expect(viewer.panel).toContainText("won with");
});

test("in the smallest frame the goal and the score are in view, and a loop rests on the result", async ({
  viewer,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 320 });
  await viewer.open((await deadlock()).bytes, "speed=0.25");
  await expect(page.getByText("They all win together")).toBeInViewport({ ratio: 1 });
  await viewer.click("Panels");
  await expect(page.getByTestId("shared-figure")).toBeInViewport({ ratio: 1 });

  await viewer.show("t=495&loop=1&speed=0.25");
  await viewer.press("Space");
  await expect(page.getByRole("region", { name: "Result" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByTestId("shared-figure")).toHaveText("15 on time · par 15");
  await viewer.press(">", ">", ">", ">", ">");
  await expect.poll(() => viewer.tick()).toBeLessThan(400);
});

test("a stranger is told the goal until they put it away, and Escape closes the result", async ({
  viewer,
  page,
}) => {
  await viewer.start();
  await viewer.click(/A rail deadlock/);
  const goal = viewer.panel.getByRole("note");
  await expect(goal).toContainText("at least 15 trains arrive on time, which is called par");
  await viewer.click("I know this game");
  await viewer.press("End", "ArrowLeft", "Space");
  const card = page.getByRole("region", { name: "Result" });
  await expect(card).toBeVisible();
  await viewer.press("Escape");
  await expect(card).toHaveCount(0);

  await page.reload();
  await expect(viewer.panel).toContainText("14 of 24");
  await expect(goal).toHaveCount(0);
  await viewer.click("Share");
  await expect(page.getByRole("dialog")).toContainText("The key moment: T04 and T24 deadlock");
  await expect(page.getByRole("dialog")).toHaveCSS("box-shadow", /28px/);
});
