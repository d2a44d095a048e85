import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "../tools/site.ts";
import { deadlock, longCity, shortRail } from "./episodes.ts";
import { embed, expect, lastHeard, test } from "./viewer.ts";

test.use({ expectedErrors: /broken on purpose/, withReviews: false });

test("a worker that fails is reported, and its work is done on the page", async ({ viewer, page }) => {
  await page.route("**/worker-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "throw new Error('broken on purpose')" }),
  );
  await viewer.open((await deadlock()).bytes, "t=496&panel=what-if&edit=6:T21=route:D");
  await expect(page.getByText("A background worker failed")).toBeVisible();
  await expect(page.getByTestId("what-if-result")).toContainText("18 of 24");
});

for (const [how, death] of [
  ["with an error", "throw new Error('broken on purpose')"],
  ["in silence", "close()"],
]) {
  test(`a worker that dies mid-job ${how} leaves the page to finish it`, async ({ viewer, page }) => {
    const { bytes, replay } = await longCity();
    await page.route("**/worker-*.js", async (route) => {
      const dying = `{ const post = postMessage; let answers = 0;
        postMessage = (...answer) => (++answers < 4 ? post(...answer) : setTimeout(() => { ${death} })); }`;
      await route.fulfill({
        contentType: "text/javascript",
        body: dying + (await (await route.fetch()).text()),
      });
    });
    await Promise.all([
      viewer.open(bytes, "t=0&panel=inspect"),
      page.getByText("A background worker failed").waitFor(),
    ]);
    await viewer.press("End");
    await expect(viewer.verification).toContainText("Verified: 8001 keyframes");
    await expect(viewer.scores).toHaveText(replay.outcome.scores.map(String));
  });
}

test.describe("when a file of the viewer is missing", () => {
  test.use({ expectedErrors: /Failed to load resource|dynamically imported module/ });
  const NOT_LOADED = "Part of Signalbox did not load";

  /** As after a redeploy: what the page has is all that it will get. Returns a function that undoes it. */
  async function lose(page, files) {
    await page.route(files, (route) => route.fulfill({ status: 404 }));
    return () => page.unroute(files);
  }

  async function expectOffer(scope) {
    const banner = scope.getByRole("alert").filter({ has: scope.getByRole("button", { name: "Reload" }) });
    await expect(banner).toContainText(NOT_LOADED);
    await expect(scope.locator("html")).not.toContainText("dynamically imported");
  }

  test("whichever the first picture needs, the host hears and a reload is offered", async ({
    viewer,
    page,
    site,
  }) => {
    const suffix = `#t=0&${viewer.sourceOf((await shortRail()).bytes)}`;
    const html = await (await fetch(site.viewer)).text();
    const entry = /<script type="module"[^>]* src="\.\/([^"]+)"/.exec(html)[1];
    for (const files of [`**/${entry}`, "**/*.css", "**/App-*.js", "**/flatland-*.js"]) {
      const restore = await lose(page, files);
      const frame = await embed(page, site, suffix);
      expect(await lastHeard(page), files).toMatchObject({ message: expect.stringContaining(NOT_LOADED) });
      await expectOffer(frame);
      await expect(frame.locator("html")).toHaveAttribute("data-replay-error", /did not load/);
      await restore();
    }
    await page.frameLocator("iframe").getByRole("button", { name: "Reload" }).click();
    await expect(page.frameLocator("iframe").locator("html")).toHaveAttribute("data-replay-loaded", "true");
  });

  test("choosing files says so", async ({ viewer, page }) => {
    const { bytes } = await shortRail();
    for (const files of [{ a: bytes }, { a: bytes, b: bytes }]) {
      await viewer.start();
      const restore = await lose(page, "**/*.js");
      await viewer.drop(files);
      await expectOffer(page);
      await restore();
    }
  });

  test("the open replay plays on, and a reload brings back its view", async ({ viewer, page }) => {
    await viewer.open((await shortRail()).bytes, "t=122&panel=inspect");
    await expect(page.getByRole("tab", { name: "What-if" })).toBeVisible();
    // Only this, since a worker may still be loading its own.
    const restore = await lose(page, "**/WhatIfPanel-*.js");
    await viewer.click("What-if", "tab");
    await expectOffer(page);
    await viewer.click("Forward one tick");
    await viewer.expectTick(123);
    await restore();
    await viewer.click("Reload");
    await expect(viewer.panel.getByRole("button", { name: "Find a fix" })).toBeVisible();
    await viewer.expectTick(123);
    await expect(viewer.alert).toHaveCount(0);
  });

  test("a worker that lacks a game does not call its replays unreadable", async ({ viewer, page }) => {
    const { bytes } = await shortRail();
    await viewer.start();
    await lose(page, "**/flatland-jobs-*.js");
    await viewer.drop({ a: bytes, b: bytes });
    await expect(page.getByText("A background worker failed")).toBeVisible();
    await expect(page.getByRole("row").filter({ hasText: /verified|copy/ })).toHaveCount(2);
  });
});

test("a panel that crashes is reported, and the replay plays on", async ({ viewer, page }) => {
  await viewer.open((await shortRail()).bytes, "t=122&unit=T21&panel=summary");
  await page.evaluate(() => {
    window.original = Array.prototype.findLastIndex;
    Array.prototype.findLastIndex = () => {
      throw new Error("broken on purpose");
    };
  });
  await viewer.click("Inspect", "tab");
  await expect(viewer.alert).toContainText("This panel failed: broken on purpose");
  await page.evaluate(() => void (Array.prototype.findLastIndex = window.original));
  await viewer.click("Forward one tick");
  await viewer.expectTick(123);
  await viewer.click("Try again");
  await expect(page.getByTestId("inspection")).toContainText("T21");
});

test("index.html opened from a disk says so, and leads to the viewer that runs there", async ({ page }) => {
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  await expect(page.getByRole("alert")).toContainText("from a disk");
  await page.getByRole("button", { name: "Open standalone.html" }).click();
  await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
});
