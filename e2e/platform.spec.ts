import { gzipSync } from "node:zlib";
import { deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

/** A host page like the platform's: another origin, a sandbox, and no clipboard. */
async function embed(page, site, suffix) {
  const host = `<!doctype html><link rel="icon" href="data:,">
    <script>heard = []; onmessage = ({ data }) => heard.push(data)</script>
    <iframe width="900" height="600" sandbox="allow-scripts allow-same-origin" src="${site.viewer}${suffix}"></iframe>`;
  await page.goto(site.publish("host.html", host));
  await page.waitForFunction(() => heard.some(({ type }) => type === "ready" || type === "error"));
  return page.frameLocator("iframe");
}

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
    const packed = gzipSync((await deadlock()).bytes);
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

test("tells its host of a failure, and shows it", async ({ viewer, page, site }) => {
  const frame = await embed(page, site, `#replay=${encodeURIComponent(viewer.urlOf("COWLDFLT"))}`);
  const last = await page.evaluate(() => heard.at(-1));
  expect(last).toEqual(message("error", { message: expect.stringMatching(/cut/i) }));
  await expect(frame.getByRole("alert")).toContainText(last.message);
  await expect(frame.locator("html")).toHaveAttribute("data-replay-error", last.message);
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
    const url = `${viewer.urlOf((await deadlock()).bytes)}?token=hush`;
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
