import { deadlock, EPISODES } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

for (const [game, episode] of Object.entries(EPISODES)) {
  for (const renderer of ["canvas", "webgl"]) {
    test(`${game} opens, scrubs and steps on the ${renderer} renderer`, async ({ viewer, page }) => {
      const { replay, bytes } = await episode();
      await viewer.open(bytes, "t=120", `?renderer=${renderer}`);
      await expect(viewer.board).toHaveAttribute("data-renderer", renderer);
      await expect(viewer.verification).toContainText(/Verified: \d+ (hashes|keyframes) and the results/);
      await viewer.expectTick(120);
      const at120 = await viewer.picture();

      await viewer.press("ArrowRight");
      await viewer.expectTick(121);
      expect(await viewer.picture()).not.toBe(at120);
      await viewer.press("ArrowLeft");
      expect(await viewer.picture()).toBe(at120);

      const { x, y, width, height } = await viewer.slider.boundingBox();
      await page.mouse.move(x + width / 4, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
      expect(Math.abs((await viewer.tick()) - replay.ticks / 2)).toBeLessThanOrEqual(2);
      expect(await viewer.picture(), "the board follows before the button is let go").not.toBe(at120);
      await page.mouse.up();

      await viewer.press("End");
      await expect(viewer.scores).toHaveText(replay.outcome.scores.map(String));
      await expect(page.getByTestId("ending")).toContainText(replay.outcome.ending);

      await page.getByLabel("Go to tick").fill("120");
      await viewer.press("Enter");
      expect(await viewer.picture(), "a tick looks the same however it was reached").toBe(at120);
    });
  }

  test(`${game}: after 500 rapid seeks the last one wins, and play goes on`, async ({ viewer }) => {
    await viewer.open((await episode()).bytes, "t=77");
    const expected = await viewer.picture();
    await viewer.slider.evaluate(async (slider) => {
      const { set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
      for (let seek = 500; seek > 0; seek--) {
        set.call(slider, seek === 1 ? 77 : (seek * 7919) % slider.max);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        if (seek % 25 === 0) await new Promise(requestAnimationFrame);
      }
    });
    await viewer.expectTick(77);
    expect(await viewer.picture()).toBe(expected);
    await viewer.press("Space");
    await expect.poll(() => viewer.tick()).toBeGreaterThan(80);
  });
}

test("the keys move by tick and by turn, and leave typing alone", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=20");
  const moves = {
    "Shift+ArrowRight": 32,
    ".": 33,
    b: 32,
    "Shift+ArrowLeft": 16,
    e: 496,
    ",": 0,
    End: 496,
    Home: 0,
  };
  for (const [key, tick] of Object.entries(moves)) {
    await viewer.press(key);
    await viewer.expectTick(tick);
  }
  await viewer.slider.focus();
  await viewer.press("ArrowRight", "Shift+ArrowRight", "Control+e");
  await viewer.expectTick(16);

  await viewer.press("/");
  await expect(page.getByLabel("Find by name")).toBeFocused();
  await page.keyboard.type("be. ,");
  await viewer.expectTick(16);
});

test("plays backwards, stops at the ends, and loops when asked", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=300");
  await page.getByLabel("Speed").selectOption({ label: "64×" });
  await viewer.click("Play backwards");
  await viewer.expectTick(0);
  await viewer.click("Play");
  await viewer.expectTick(496);
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(0);

  await page.getByLabel("Speed").selectOption({ label: "4×" });
  await viewer.click("Back one tick");
  await viewer.press("r", "Space");
  await expect.poll(() => viewer.tick()).toBeLessThan(400);
});

test("draws no frames while paused", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=100&drawer=time-space");
  await expect(page.getByRole("img", { name: /Time–space/ })).toBeVisible();
  await viewer.press("Space", "Space");
  await viewer.picture();
  const frames = await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    let requested = 0;
    window.requestAnimationFrame = () => ++requested;
    await new Promise((resolve) => setTimeout(resolve, 500));
    return requested;
  });
  expect(frames).toBe(0);
});

test("the board zooms, pans, switches layers and fits again", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122");
  const fitted = await viewer.picture();
  await viewer.board.hover({ position: { x: 300, y: 300 } });
  await page.mouse.wheel(0, -400);
  await expect(page).toHaveURL(/cam=/);
  const zoomedAt = page.url();
  await page.mouse.down();
  await page.mouse.move(150, 300, { steps: 3 });
  await page.mouse.up();
  await expect(page).not.toHaveURL(zoomedAt);
  const dragged = await viewer.picture();
  await viewer.press("h");
  expect(await viewer.picture()).not.toBe(dragged);
  await viewer.click("Fit");
  expect(await viewer.picture()).toBe(fitted);

  await viewer.click("Layers and legend");
  await page.getByRole("checkbox").first().click();
  await viewer.press("Escape");
  expect(await viewer.picture()).not.toBe(fitted);
});
