import { test as base, expect } from "@playwright/test";
import { createHash } from "node:crypto";
import { startSite } from "../tools/site.ts";

let published = 0;

/** The page, as a user sees it. */
class Viewer {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.html = page.locator("html");
    this.slider = page.getByRole("slider", { name: "Tick", exact: true });
    this.board = page.locator(".board canvas").first();
    this.panel = page.getByRole("complementary");
    this.scores = page.locator(".seat-score .score");
    this.verification = page.getByTestId("verification");
    this.alert = page.getByRole("alert");
  }

  urlOf(bytes) {
    return this.site.publish(`${published++}.replay`, bytes);
  }

  sourceOf(bytes) {
    return `replay=${encodeURIComponent(this.urlOf(bytes))}`;
  }

  /** With no tick in `view`, it plays as it does for a spectator. */
  async open(bytes, view = "t=0", query = "") {
    this.source = this.sourceOf(bytes);
    await this.visit(`${this.site.viewer}${query}#${this.source}&${view}`);
  }

  /** Another view of the open replay, or of `bytes`, as by editing the address. It spares a page load. */
  async show(view, bytes) {
    if (bytes) this.source = this.sourceOf(bytes);
    await this.page.mouse.move(0, 0);
    await this.page.evaluate((fragment) => {
      document.activeElement.blur();
      // Reaching for the address bar brings the address up to date, so that the new one differs from it.
      dispatchEvent(new Event("blur"));
      location.hash = fragment;
    }, `${this.source}&${view}`);
  }

  async visit(address) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.loaded();
  }

  async start() {
    await this.page.goto(this.site.viewer);
    await expect(this.page.getByRole("button", { name: "Choose files" })).toBeVisible();
  }

  async loaded() {
    await expect(this.html).toHaveAttribute("data-replay-loaded", "true");
    await expect(this.verification).not.toContainText("Checking");
  }

  /** `files` maps names to contents. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    return this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of entries) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  paste(text) {
    return this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  click(name, role = "button") {
    return this.page
      .getByRole(role, { name, exact: typeof name === "string" })
      .first()
      .click();
  }

  /** Opens one of the Summary's folded parts. */
  unfold(title) {
    return this.panel.locator(".folds").getByRole("button", { name: title, expanded: false }).first().click();
  }

  async reviewed() {
    await expect(this.panel.locator(".summary[aria-busy=false]")).toBeVisible({ timeout: 90_000 });
  }

  async tick() {
    return Number(await this.slider.getAttribute("aria-valuenow"));
  }

  expectTick(tick) {
    return expect(this.slider).toHaveAttribute("aria-valuenow", String(tick));
  }

  /** The board's pixels, once the font and the next frame have come. */
  async picture() {
    await this.page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    return createHash("sha1")
      .update(await this.board.screenshot())
      .digest("hex");
  }

  async sharedLink() {
    await this.click("Share");
    const field = this.page.getByRole("textbox", { name: "Link", exact: true });
    await expect(field).toHaveValue(/#/);
    return field.inputValue();
  }

  async compareWith(bytes, name = "second.replay") {
    await this.click("What-if", "tab");
    await this.click("Compare");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.click(/Compare with another/),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    const path = base.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
}

/** A host page like the platform's: another origin, a sandbox, and no clipboard. */
export function hostPage(site, suffix, style = "") {
  const host = `<!doctype html><link rel="icon" href="data:,"><body style="height: 9000px">
    <script>heard = []; onmessage = ({ data }) => heard.push(data)</script>
    <iframe width="900" height="600" style="${style}" sandbox="allow-scripts allow-same-origin"
      src="${site.viewer}${suffix}"></iframe>`;
  return site.publish("host.html", host);
}

/** Opens the viewer in a host page, and waits for its answer. */
export async function embed(page, site, suffix, style) {
  await page.goto(hostPage(site, suffix, style));
  await expect.poll(async () => (await lastHeard(page))?.type, { intervals: [50] }).toMatch(/ready|error/);
  return page.frameLocator("iframe");
}

export const editsIn = (page) => new URLSearchParams(page.url().split("#")[1]).getAll("edit");

export const lastHeard = (page) => page.evaluate(() => heard.at(-1));

/** Runs in the page: the review is asked for, but never starts. */
function holdReviews() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.argumentList?.[1]?.value !== "review") postMessage.call(this, message, ...rest);
  };
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await startSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  /** A test that provokes console errors names them here. Any other fails it. */
  expectedErrors: [/^$/, { option: true }],
  /** A review costs as much as loading the page, so tests that show nothing of one go without. */
  withReviews: [true, { option: true }],
  viewer: async ({ page, site, expectedErrors, withReviews }, use) => {
    if (!withReviews) await page.addInitScript(holdReviews);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack || error.message));
    await use(new Viewer(page, site));
    expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([]);
  },
});

export { expect };
