import { PALETTES } from "../src/ui/theme/palette.ts";
import { deadlock, lockedCity } from "./episodes.ts";
import { countColours } from "./pixels.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

const openAndScrub = (viewer, episode, renderer) =>
  test.step("it opens, scrubs and steps", async () => {
    const { page } = viewer;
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

const seekRapidly = (viewer) =>
  test.step("after 500 rapid seeks the last one wins, and play goes on", async () => {
    await viewer.show("t=77");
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

const expectBrightSignals = (viewer, colorScheme, width) =>
  test.step(`signals keep their full colour in a locked city: ${colorScheme}, ${width} px`, async () => {
    const { page, board } = viewer;
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await viewer.show("t=2304");
    const { go, stop } = PALETTES[colorScheme];
    await expect(async () => {
      const [counts] = await countColours(page, await board.screenshot(), "image/png", [go, stop]);
      expect(await viewer.tick()).toBe(2304);
      expect(await board.evaluate((canvas) => canvas.clientWidth)).toBeLessThanOrEqual(width);
      for (const pixels of counts) expect(pixels / 81).toBeGreaterThan(6);
    }).toPass({ timeout: 20_000 });
  });

test("flatland on the canvas renderer", async ({ viewer, page }) => {
  await openAndScrub(viewer, deadlock, "canvas");
  await seekRapidly(viewer);
  await test.step("the board zooms, pans, switches layers and fits again", async () => {
    await viewer.show("t=122");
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
});

test("flatland on the WebGL renderer", ({ viewer }) => openAndScrub(viewer, deadlock, "webgl"));

test("gridlock on the canvas renderer", async ({ viewer }) => {
  await openAndScrub(viewer, lockedCity, "canvas");
  await seekRapidly(viewer);
  await test.step("a tick has the same pixels when shown, and after play, a zoom and a rewind", async () => {
    await viewer.show("t=1500");
    const opened = await viewer.picture();
    await viewer.press("+", "Space");
    await expect.poll(() => viewer.tick()).toBeGreaterThan(1510);
    await viewer.press("Space", "0");
    await viewer.slider.fill("1500");
    await viewer.slider.blur();
    await expect.poll(() => viewer.picture()).toBe(opened);
  });
  await expectBrightSignals(viewer, "dark", 360);
});

test("gridlock on the WebGL renderer", async ({ viewer }) => {
  await openAndScrub(viewer, lockedCity, "webgl");
  await expectBrightSignals(viewer, "light", 1280);
});

test("play starts and stops", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=300");

  await test.step("plays backwards, stops at the ends, and loops when asked", async () => {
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

  await test.step("draws no frames while paused", async () => {
    await viewer.show("t=100&drawer=time-space");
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
});
