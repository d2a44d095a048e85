import { readFileSync } from "node:fs";
import { tamperedFile } from "../engine/testing/subjects.ts";
import { PALETTES } from "../src/ui/theme/palette.ts";
import { calmCity, deadlock } from "./episodes.ts";
import { countColours } from "./pixels.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("pictures follow the screen", async ({ viewer, page, context }) => {
  await viewer.open((await deadlock()).bytes, "t=122");

  await test.step("the board follows a move to a denser monitor", async () => {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setDeviceMetricsOverride", {
      ...page.viewportSize(),
      deviceScaleFactor: 2,
      mobile: false,
    });
    // Chromium weighs media queries again after emulation only once the media are touched too.
    await page.emulateMedia({ contrast: "more" });
    await expect
      .poll(() => viewer.board.evaluate((canvas) => canvas.width / canvas.clientWidth))
      .toBeCloseTo(2, 1);
  });

  await test.step("charts are redrawn for a denser screen", async () => {
    await viewer.show("t=0");
    const devices = await context.newCDPSession(page);
    for (const [deviceScaleFactor, height] of [
      [2, 901],
      [1, 902],
    ]) {
      // Emulation tells the page of a new density only along with a new size. The picture's own size stays.
      await devices.send("Emulation.setDeviceMetricsOverride", {
        width: 1440,
        height,
        mobile: false,
        deviceScaleFactor,
      });
      await expect
        .poll(() => page.locator(".stories canvas").evaluate((canvas) => canvas.height / canvas.clientHeight))
        .toBe(deviceScaleFactor);
    }
  });

  await test.step("the legend follows the board's size and theme", async () => {
    await viewer.show("t=122");
    await viewer.click("Layers and legend");
    const entry = (text) => page.locator(".legend li", { hasText: text });
    const seatPixels = async ({ seat0 }) =>
      (await countColours(page, await entry(/^Train, /).screenshot(), "image/png", [seat0]))[0][0];
    await expect(entry("Speed")).toBeVisible();
    expect(await seatPixels(PALETTES.dark)).toBeGreaterThan(40);
    await page.emulateMedia({ colorScheme: "light" });
    await expect.poll(() => seatPixels(PALETTES.light)).toBeGreaterThan(40);
    await page.setViewportSize({ width: 360, height: 700 });
    await expect(entry("Speed")).toHaveCount(0);
    await expect(entry("Broken down")).toBeVisible();
  });
});

test("slow play moves the board to WebGL, where the browser may have a GPU", async ({ viewer, page }) => {
  await page.addInitScript(() => {
    const { getParameter } = WebGLRenderingContext.prototype;
    const UNMASKED_RENDERER = 0x9246;
    WebGLRenderingContext.prototype.getParameter = function (name) {
      return name === UNMASKED_RENDERER ? "Apple GPU" : getParameter.call(this, name);
    };
  });
  await viewer.open((await deadlock()).bytes, "t=20");
  await expect(viewer.board).toHaveAttribute("data-renderer", "canvas");
  await viewer.board.evaluate((canvas) => {
    const dawdle = () => {
      for (const end = performance.now() + 200; performance.now() < end;);
      if (canvas.isConnected) requestAnimationFrame(dawdle);
    };
    dawdle();
  });
  await viewer.press("Space");
  await expect(viewer.board).toHaveAttribute("data-renderer", "webgl");
  const tick = await viewer.tick();
  await expect.poll(() => viewer.tick()).toBeGreaterThan(tick);
});

test.describe("when WebGL is lost", () => {
  test.use({ expectedErrors: /WebGL/ });

  test("the board comes back, on the canvas renderer if it must", async ({ viewer, page }) => {
    const { bytes } = await deadlock();
    await viewer.open(bytes, "t=122");
    const onCanvas = await viewer.picture();
    await viewer.open(bytes, "t=122", "?renderer=webgl");

    await test.step("the loss is reported, and WebGL starts again", async () => {
      const before = await viewer.picture();
      await viewer.board.evaluate((canvas) =>
        canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
      );
      await expect(page.getByText("reset its graphics")).toBeVisible();
      await viewer.click("Dismiss");
      await expect.poll(async () => (await viewer.picture()) === before).toBe(true);
    });

    await test.step("when it is lost for good, the canvas renderer carries on", async () => {
      await viewer.board.evaluate((canvas) => {
        const lose = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
          return kind === "2d" ? getContext.call(this, kind, options) : null;
        };
        lose.loseContext();
      });
      await expect(viewer.board).toHaveAttribute("data-renderer", "canvas");
      await viewer.click("Dismiss");
      await expect.poll(() => viewer.picture()).toBe(onCanvas);
    });
  });
});

test.describe("in a frame", () => {
  test.use({ hasTouch: true });

  test("the wheel and one finger scroll the host, while Ctrl and two fingers zoom", async ({
    viewer,
    page,
    site,
  }) => {
    const source = `${site.viewer}#${viewer.sourceOf((await deadlock()).bytes)}&t=122`;
    await page.goto(
      site.publish(
        "tall.html",
        `<link rel=icon href=data:,><body style="height:4000px"><iframe src="${source}" width=800 height=700></iframe>`,
      ),
    );
    const frame = page.frameLocator("iframe");
    await expect(frame.locator("html")).toHaveAttribute("data-replay-loaded", "true");
    const board = frame.locator(".board canvas");
    // d3-zoom's record of the zoom.
    const zoom = () => board.evaluate((canvas) => canvas.parentElement.__zoom.k);
    const box = await board.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const scrolled = () => page.evaluate(() => scrollY);
    const session = await page.context().newCDPSession(page);
    const swipe = async (fingersAt) => {
      for (let step = 0; step <= 10; step++) {
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints: fingersAt(8 * step),
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };

    await swipe((gone) => [-1, 1].map((side, id) => ({ id, x: x + side * (60 + gone), y })));
    await expect.poll(zoom).toBeGreaterThan(1.5);
    await page.mouse.move(x, y);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, 400);
    await page.keyboard.up("Control");
    await expect.poll(zoom).toBe(1);
    expect(await scrolled()).toBe(0);

    await page.mouse.wheel(0, -40);
    await page.mouse.wheel(0, 40);
    await expect.poll(scrolled).toBe(40);
    await swipe((gone) => [{ x, y: y - gone }]);
    await expect.poll(scrolled).toBeGreaterThan(60);
    expect(await zoom()).toBe(1);
  });
});

test.describe("a clip", () => {
  async function openClipForm(viewer, page, first, last) {
    await page.evaluate(() => {
      window.written = new Set();
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        window.written.add(text);
        fillText.call(this, text, ...place);
      };
    });
    await viewer.click("Share");
    await page.getByLabel("From tick").fill(String(first));
    await page.getByLabel("to tick", { exact: true }).fill(String(last));
  }
  const written = (page) => page.evaluate(() => [...window.written].join("\n"));

  test("is made of a recording and of a what-if", async ({ viewer, page }) => {
    await viewer.open((await deadlock()).bytes, "t=10");

    await test.step("plays its range at the game's pace, and shows a deadlock from when it forms", async () => {
      await openClipForm(viewer, page, 76, 100);
      const path = await viewer.download("Save a GIF");
      expect(path).toMatch(/flatland-42-ticks-76-100\.gif$/);
      const gif = readFileSync(path);
      expect(gif.length).toBeLessThan(500_000);
      const frames = await countColours(page, gif, "image/gif", [PALETTES.dark.severe]);
      expect(frames).toHaveLength(51);
      // Frame 21 is the first of tick 86.
      expect(frames.findIndex(([red]) => red > 30)).toBe(21);
      expect(await written(page)).toMatch(/tick 76\n[^]*tick 100\b/);
      expect(await written(page)).toMatch(/\d+ on time\n[^]*T21 and T23 deadlock/);
      expect(await written(page)).not.toMatch(/What-if|check/);
      await viewer.press("Escape");
      await viewer.expectTick(10);
    });

    await test.step("of a what-if says so, and wears a frame throughout", async () => {
      await viewer.show("t=100&edit=5:T21=hold");
      await expect(page.locator(".board[data-hypothetical]")).toBeVisible();
      await openClipForm(viewer, page, 0, 4);
      const gif = readFileSync(await viewer.download("Save a GIF"));
      for (const [amber] of await countColours(page, gif, "image/gif", [PALETTES.dark.warning]))
        expect(amber).toBeGreaterThan(2000);
      expect(await written(page)).toContain("What-if, not a recording: 5:T21=hold");
    });
  });

  test("warns from the first tick past the last good check", async ({ viewer, page }) => {
    await viewer.open(await tamperedFile("gridlock"), "t=0");
    const lastGood = Number(/up to tick (\d+)/.exec(await page.locator(".caption").innerText())[1]);
    await openClipForm(viewer, page, lastGood - 3, lastGood + 3);
    const frames = await countColours(page, readFileSync(await viewer.download("Save a GIF")), "image/gif", [
      PALETTES.dark.warning,
    ]);
    expect(frames.map(([amber]) => amber > 2000)).toEqual([false, false, false, false, true, true]);
    expect(await written(page)).toContain("Past the last good check");
  });

  test("refuses a range that runs backwards, and can be cancelled", async ({ viewer, page }) => {
    const downloads = [];
    page.on("download", (download) => downloads.push(download.suggestedFilename()));
    await viewer.open((await calmCity()).bytes, "t=0");
    await openClipForm(viewer, page, 50, 5);
    await viewer.click("Save a GIF");
    await expect(viewer.alert).toContainText("must end at a later tick");
    await page.getByLabel("to tick", { exact: true }).fill("4800");
    await viewer.click("Save a GIF");
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    await expect(page.getByRole("dialog").getByRole("progressbar")).toHaveCount(0);
    await page.getByLabel("to tick", { exact: true }).fill("60");
    await viewer.download("Save a GIF");
    expect(downloads).toEqual(["gridlock-7-ticks-50-60.gif"]);
  });
});
