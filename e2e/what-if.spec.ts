import { readFileSync } from "node:fs";
import { openReplay } from "../engine/index.ts";
import { tamperedFile } from "../engine/testing/subjects.ts";
import { calmCity, deadlock, lockedCity } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test.describe(() => {
  test.use({ withReviews: true });

  test("goes from a deadlock to its fix to a shared link", async ({ viewer, page }) => {
    await viewer.open((await deadlock()).bytes, "t=0&open=incidents");
    await viewer.panel.locator("[data-kind=deadlock] > button").click();
    await expect(viewer.panel.locator("[data-kind=deadlock]")).toContainText(/order T21 .* then on time/);

    await viewer.click("What-if", "tab");
    await viewer.click("Find a fix");
    await viewer.click("Search");
    await expect(page.getByTestId("search-note")).toHaveAttribute("data-status", "done");
    await viewer.click(/On time 15 → 18, arrived 19 → 23/);
    await expect(viewer.verification).toContainText("What-if");
    await viewer.click("First difference: turn 6, T21");
    await viewer.expectTick(80);
    await expect(page.getByRole("list", { name: "Drawn on the board" })).toHaveText(
      /Recording: T21: .*What-if: T21: route via D/,
    );

    const link = await viewer.sharedLink();
    const saved = await openReplay(readFileSync(await viewer.download(/Save the what-if/)));
    expect([saved.status, saved.episode.whatIf, saved.outcome.scores[0]]).toEqual([
      "verified",
      ["6:T21=route:D"],
      18235,
    ]);

    await viewer.visit(link);
    await expect(viewer.verification).toContainText("What-if");
    await viewer.press("End");
    await expect(viewer.scores.first()).toHaveText("18235");
    await viewer.click("Recording");
    await expect(viewer.scores.first()).toHaveText("15195");
    await expect(viewer.verification).toContainText("Verified");
  });
});

test("a what-if is made by hand", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=80&unit=station:D&follow=1&panel=what-if");

  await test.step("an order is changed on the board, survives reload, and is undone", async () => {
    await viewer.panel.getByRole("button", { name: "Delta" }).click();
    await viewer.click(/T21: Route via/);
    await viewer.board.click();
    await expect(page.getByTestId("what-if-result")).toContainText("18 of 24");
    await page.getByLabel("T19", { exact: true }).selectOption("hold");
    await expect(viewer.panel.locator(".edits li")).toHaveCount(2);
    await viewer.click("Undo");
    await expect(viewer.panel.locator(".edits li")).toHaveCount(1);
    await viewer.click("Redo");
    await expect(viewer.panel.locator(".edits li")).toHaveCount(2);
    await viewer.click("Undo");
    await expect(page).toHaveURL(/edit=6%3AT21%3Droute%3AD&replay/);

    await page.reload();
    await page.getByLabel("Layout").selectOption({ label: "Two boards" });
    await expect(page.locator(".board canvas")).toHaveCount(2);
    await viewer.click("Remove 6:T21=route:D");
    await expect(page.getByTestId("compare-bar")).toHaveCount(0);
    await expect(viewer.verification).toContainText("Verified");
  });

  await test.step("a saved what-if is never called a recording, and lists its edits", async () => {
    await viewer.show("t=0&edit=6:T21=route:D");
    await expect(viewer.verification).toContainText("What-if");
    await viewer.click("Share");
    const saved = readFileSync(await viewer.download(/Save the what-if/));

    await viewer.open(saved, "t=0&panel=what-if&layout=split&edit=2:T01=hold");
    await expect(page.locator(".caption > b")).toHaveText(["Saved what-if", "What-if"]);
    await expect(viewer.panel).toContainText("6:T21=route:D");
    await viewer.click("Compare");
    await expect(viewer.panel.getByRole("columnheader", { name: "Saved what-if" }).first()).toBeVisible();
    await expect(page.getByText("Recording", { exact: true })).toHaveCount(0);
  });
});

test("nothing forks from past a failed check, even by address", async ({ viewer, page }) => {
  await viewer.open(await tamperedFile("flatland"), "t=150&panel=what-if&edit=9:T01=hold");
  await expect(viewer.alert).toContainText(/verif|check/);
  await expect(viewer.panel).toContainText("can start only from a turn");
  await expect(page.getByTestId("compare-bar")).toHaveCount(0);
});

test("two replays of one game are compared, and two games are not", async ({ viewer, page }) => {
  await viewer.open((await calmCity()).bytes, "t=2000&panel=what-if");
  await viewer.compareWith((await deadlock()).bytes);
  await expect(viewer.alert).toContainText("only replays of one game");
  await viewer.compareWith((await lockedCity()).bytes);
  await expect(viewer.panel.locator(".callout")).toContainText(/seed/i);
  await expect(viewer.panel.getByRole("table"), "fleets of other sizes share only scores").toHaveCount(1);
  await expect(page).toHaveURL(/focus=base&versus-file=.*&versus-episode=/);
  await expect(page.getByTestId("compare-bar")).toContainText(/First.*Second/);
  await page.reload();
  await expect(page.locator(".board canvas")).toHaveCount(2);
  await expect(page.locator(".caption").last()).toContainText("second.replay");
});

test("a comparison opens at a tick that only the second replay reaches", async ({ viewer }) => {
  const longer = encodeURIComponent(viewer.urlOf((await calmCity()).bytes));
  await viewer.open((await lockedCity()).bytes, `t=3000&versus=${longer}`);
  await expect(viewer.slider).toHaveAttribute("max", "4800");
  await viewer.expectTick(3000);
});

test("a city's plan is changed", async ({ viewer, page }) => {
  await viewer.open((await calmCity()).bytes, "t=480&panel=what-if");

  await test.step("each drag of a slider is one step of Undo", async () => {
    const slider = page.getByLabel(/^dispatch/i);
    const values = [await slider.inputValue()];
    for (const share of [0.2, 0.6]) {
      await slider.hover();
      const { x, y, width, height } = await slider.boundingBox();
      await page.mouse.down();
      await page.mouse.move(x + width * share, y + height / 2, { steps: 4 });
      await page.mouse.up();
      values.push(await slider.inputValue());
    }
    expect(new Set(values).size).toBe(3);
    for (const value of [values[1], values[0]]) {
      await viewer.click("Undo");
      await expect(slider).toHaveValue(value);
    }
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  });

  await test.step("a plan's change gets its exact result and its interval, and a search can be cancelled", async () => {
    await viewer.show("t=480&panel=what-if");
    const result = page.getByTestId("what-if-result");
    await viewer.click("From then on");
    await page.getByLabel(/^dispatch/i).fill("5");
    await expect(result.locator(".severe").first()).toHaveText(/−\d+/);
    await expect(result.locator(".effect").first()).toContainText(/−\d+.*interval/);
    await expect(result.locator(".effect").first()).not.toContainText(/no detectable effect/i);
    await page.getByLabel(/^dispatch/i).fill("98");
    await expect(result.locator(".effect").first()).toContainText(/no (detectable )?effect/i);

    await viewer.click("Find a fix");
    await viewer.click("Search");
    await viewer.click("Cancel");
    await expect(page.getByTestId("search-note")).toContainText("Cancelled");

    await page.getByLabel("Whose decisions may change").selectOption({ index: 1 });
    await viewer.click("Search");
    await expect(page.getByTestId("search-note")).toHaveAttribute("data-status", "done", { timeout: 90_000 });
    await expect(viewer.panel.locator(".fixes button").first()).toContainText(/redraws.*interval/);

    const tried = viewer.panel.locator(".dials button:has(.severe)").first();
    await tried.click();
    await expect(result.locator("p.row > :last-child").first()).toHaveText(
      await tried.locator("span").textContent(),
    );
  });
});
