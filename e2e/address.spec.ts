import { deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("every choice survives a change of tab, a reload, Back and a link", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122&panel=turn&drawer=ledger");
  await viewer.panel.getByRole("button", { name: /Gamma/ }).click();
  await viewer.click("By seat waited on");
  await page.getByLabel("Speed").selectOption({ label: "4×" });
  await viewer.click("Log", "tab");
  await page.getByLabel("Filter the log by text").fill("t13 br");
  const expectChoices = async () => {
    await viewer.click("Turn", "tab");
    await expect(viewer.panel.getByRole("button", { name: /Gamma/, pressed: true })).toBeVisible();
    await expect(page.getByRole("button", { name: "By seat waited on", pressed: true })).toBeVisible();
    await expect(page.getByLabel("Speed").locator("option:checked")).toHaveText("4×");
    await viewer.click("Log", "tab");
    await expect(viewer.panel.getByRole("listitem")).toHaveText([/^50/]);
  };
  await expectChoices();
  await page.reload();
  await expectChoices();
  await viewer.click(/go to the start page/);
  await page.goBack();
  await expectChoices();
  await viewer.click("Inspect", "tab");
  await page.getByLabel("Find by name").fill("T20");
  await viewer.press("Enter");
  await viewer.click(/more in between/);
  await viewer.click("Turn", "tab");
  await viewer.panel.getByRole("button", { name: /Gamma/ }).click();
  await viewer.visit(await viewer.sharedLink());
  await viewer.click("Inspect", "tab");
  await expect(page.getByRole("button", { name: "Fold the middle" })).toBeVisible();
  await expectChoices();

  await viewer.panel.getByRole("link", { name: "T13" }).click();
  await expect(page.getByTestId("inspection")).toContainText("T13");
  await expectChoices();
});

test("the address follows the diagrams and the play", async ({ viewer, page, site }) => {
  await viewer.open((await deadlock()).bytes, "t=100&drawer=series&range=80_9000");

  await test.step("a zoom is restored, unless it lies beyond the episode", async () => {
    await expect(page).toHaveURL(/#t=100&drawer=series&replay/);
    await viewer.show("t=100&drawer=series&range=80_160");
    await expect(page).toHaveURL(/#t=100&drawer=series&range=80_160&replay/);
    await expect(page.getByRole("button", { name: "Whole episode" }).first()).toBeVisible();
  });

  await test.step("a click that seeks leaves the time–space diagram to follow the selection", async () => {
    await viewer.show("t=122&unit=T21&drawer=time-space&panel=inspect");
    const chart = (train) => page.getByRole("img", { name: new RegExp(`Time–space diagram: ${train}`) });
    await chart("T21").click({ position: { x: 200, y: 2 } });
    await expect(chart("T21")).toBeVisible();
    await page.getByLabel("Find by name").fill("T05");
    await viewer.press("Enter");
    await expect(chart("T05")).toBeVisible();
  });

  await test.step("play leaves the address alone until it rests, and no tick is lost by leaving", async () => {
    await viewer.show("t=10&speed=2");
    const playPast = async (tick) => {
      await viewer.press("Space");
      await expect.poll(() => viewer.tick()).toBeGreaterThan(tick);
    };
    await playPast(20);
    const whilePlaying = page.url();
    await expect.poll(() => viewer.tick()).toBeGreaterThan(40);
    expect(page.url()).toBe(whilePlaying);
    await viewer.press("Space");
    await expect(page).toHaveURL(new RegExp(`#t=${await viewer.tick()}&`));

    const leavings = [
      () => page.reload(),
      () => page.goto(`${site.viewer}#elsewhere`).then(() => page.goBack()),
    ];
    for (const leave of leavings) {
      const reached = (await viewer.tick()) + 16;
      await playPast(reached);
      await leave();
      await viewer.loaded();
      expect(await viewer.tick()).toBeGreaterThan(reached);
    }
  });
});
