import { deadlock, longCity } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ expectedErrors: /broken on purpose/ });

test("a worker that fails is reported, and its work is done on the page", async ({ viewer, page }) => {
  await page.route("**/worker-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "throw new Error('broken on purpose')" }),
  );
  await viewer.open((await deadlock()).bytes, "t=496");
  await expect(page.getByText("A background worker failed")).toBeVisible();
  await viewer.panel.locator("[data-kind=deadlock] > button").click();
  await expect(viewer.panel.locator("[data-kind=deadlock]")).toContainText("do not lock");
  await viewer.press("End");
  await expect(viewer.scores.first()).toHaveText("15195");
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

test("a lost WebGL context is reported, and the board comes back", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122", "?renderer=webgl");
  const before = await viewer.picture();
  await viewer.board.evaluate((canvas) =>
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await expect(page.getByText("reset its graphics")).toBeVisible();
  await viewer.click("Dismiss");
  await expect.poll(async () => (await viewer.picture()) === before).toBe(true);
});

test("a panel that crashes is reported, and the replay plays on", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122&unit=T21&panel=summary");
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
