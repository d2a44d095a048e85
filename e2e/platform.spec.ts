import { gzipSync } from "node:zlib";
import { shortRail } from "./episodes.ts";
import { embed, expect, lastHeard, test } from "./viewer.ts";

test.use({ withReviews: false });

const message = (type, rest = {}) => ({ src: "coworld-replay", type, ...rest });

for (const [form, suffix] of Object.entries({
  fragment: (url) => `?v=3#replay=${url}&chrome=0&bg=x`,
  query: (url) => `?replay=${url}&achievement=1`,
  both: (url) => `?v=3&replay=stale#replay=${url}`,
})) {
  test(`tells its host each step once and in order, given the replay in the ${form}`, async ({
    viewer,
    page,
    site,
  }) => {
    const packed = gzipSync((await shortRail()).bytes);
    const frame = await embed(page, site, suffix(encodeURIComponent(viewer.urlOf(packed))));
    await expect(frame.locator("html")).toHaveAttribute("data-replay-loaded", "true");
    await expect(frame.getByRole("button", { name: "Loop" })).toHaveAttribute("aria-pressed", "true");
    await expect(frame.getByRole("slider")).not.toHaveAttribute("aria-valuenow", /^[0-3]$/);
    expect(await page.evaluate(() => heard)).toEqual([
      message("loading"),
      message("phase", { phase: "bundle_ready" }),
      message("phase", { phase: "replay_fetch_start" }),
      message("phase", { phase: "replay_fetch_end", bytes: packed.length, compressed: true }),
      message("phase", { phase: "replay_parsed" }),
      message("ready"),
    ]);
  });
}

test("tells its host of any failure, and shows it", async ({ viewer, page, site }) => {
  for (const [suffix, cause] of [
    [`#replay=${encodeURIComponent(viewer.urlOf("COWLDFLT"))}`, /cut/i],
    ["?v=3#replay=", /nothing after replay=/],
    ["?replay=", /nothing after replay=/],
    ["#batch=", /nothing after batch=/],
    [`#batch=${encodeURIComponent(viewer.urlOf("{}"))}`, /JSON array/],
    ["#t=122&unit=T21&epis", /ends before it names a replay/],
  ]) {
    const frame = await embed(page, site, suffix);
    const last = await lastHeard(page);
    expect(last).toEqual(message("error", { message: expect.stringMatching(cause) }));
    await expect(frame.getByRole("alert")).toContainText(last.message);
    await expect(frame.locator("html")).toHaveAttribute("data-replay-error", last.message);
  }
});

test("is ready with a table, with the start page, and where it cannot be seen", async ({
  viewer,
  page,
  site,
}) => {
  const url = viewer.urlOf((await shortRail()).bytes);
  const replay = `#replay=${encodeURIComponent(url)}`;
  for (const [suffix, style, shown] of [
    [`#batch=${encodeURIComponent(viewer.urlOf(JSON.stringify([{ name: "a", url }])))}`, "", "main.batch"],
    ["?v=3#chrome=0", "", "main.start"],
    [replay, "margin-top: 8000px", ".board canvas"],
    [replay, "display: none", ".board canvas"],
  ]) {
    const frame = await embed(page, site, suffix, style);
    expect(await lastHeard(page)).toEqual(message("ready"));
    await expect(frame.locator(shown)).toBeAttached();
  }
});

test("a watch link and an s3:// address fetch the replay that they name", async ({ viewer, page }) => {
  const { bytes } = await shortRail();
  const asked = [];
  await page.route(/^https:/, (route) => {
    asked.push(route.request().url());
    return route.fulfill({ body: bytes, headers: { "Access-Control-Allow-Origin": "*" } });
  });
  const stored = (name) => `https://bucket.s3.amazonaws.com/replays/${name}.replay`;
  const watch = (uri) =>
    `https://softmax.com/observatory/coworld-replays/cow_1?game=flatland&replay_uri=${encodeURIComponent(uri)}`;
  await viewer.start();
  for (const text of [
    watch(stored("a")),
    "s3://bucket/replays/b.replay",
    watch("s3://bucket/replays/c.replay"),
  ]) {
    await viewer.paste(text);
    await expect(viewer.verification).toContainText("Verified: 128 hashes");
    await viewer.click(/go to the start page/);
    await expect(viewer.verification).toHaveCount(0);
  }
  expect(asked).toEqual(["a", "b", "c"].map(stored));
});

test.describe(() => {
  test.use({ hasTouch: true });
  test("charts leave the wheel and one finger to the host, as the board does", async ({
    viewer,
    page,
    site,
  }) => {
    const url = encodeURIComponent(viewer.urlOf((await shortRail()).bytes));
    const frame = await embed(page, site, `#t=122&drawer=series&replay=${url}`, "margin-top: 200px");
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const gestures = {
      wheel: (x, y) => page.mouse.move(x, y).then(() => page.mouse.wheel(0, 80)),
      async finger(x, y) {
        await touch("touchStart", { x, y });
        for (let gone = 20; gone <= 100; gone += 20) await touch("touchMove", { x, y: y - gone });
        // A cancelled touch leaves no momentum for the next gesture.
        await touch("touchCancel");
      },
    };
    for (const part of [".tick-chart", "[data-scrubber]"]) {
      for (const [name, gesture] of Object.entries(gestures)) {
        await page.evaluate(() => (scrollTo(0, 0), new Promise(requestAnimationFrame)));
        const box = await frame.locator(part).first().boundingBox();
        await gesture(box.x + box.width / 2, box.y + box.height / 2);
        await expect.poll(() => page.evaluate(() => scrollY), `${name} on ${part}`).toBeGreaterThan(40);
      }
    }
  });
});

test.describe(() => {
  test.use({ expectedErrors: /Clipboard API/ });
  test("shares by selectable text where there is no storage or clipboard", async ({ viewer, page, site }) => {
    await page.addInitScript(() => {
      for (const name of ["localStorage", "indexedDB"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Denied", "SecurityError");
          },
        });
      }
    });
    // A URL with a secret in it is never put in the address, so this also tries to keep the file.
    const url = `${viewer.urlOf((await shortRail()).bytes)}?token=hush`;
    const frame = await embed(page, site, `#replay=${encodeURIComponent(url)}&t=122`);
    await expect(frame.getByRole("slider")).toHaveAttribute("aria-valuenow", "122");
    await expect.poll(() => page.frames()[1].url()).toMatch(/#t=122&episode=[\w-]+$/);
    await frame.getByRole("button", { name: "Share" }).click();
    await expect(frame.getByRole("textbox", { name: "Link", exact: true })).toHaveValue(/episode=/);
    await frame.getByRole("button", { name: "Copy link" }).click();
    const fallback = frame.getByLabel("The clipboard is not available");
    await expect(fallback).toHaveValue(/t=122.*episode=/);
    expect(await fallback.evaluate((field) => field.selectionEnd - field.selectionStart)).toBeGreaterThan(
      100,
    );
  });
});
