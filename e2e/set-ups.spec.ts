// Browsers and settings that other people have.
import { deadlock, EPISODES } from "./episodes.ts";
import { embed, expect, lastHeard, test } from "./viewer.ts";

for (const [lack, takeAway] of Object.entries({
  "AbortSignal.any": () => delete AbortSignal.any,
  popovers: () => delete HTMLElement.prototype.popover,
  "light-dark()": () => (CSS.supports = (...condition) => !condition.join().includes("light-dark")),
})) {
  test(`a browser without ${lack} is told that it is too old`, async ({ viewer, page, site }) => {
    await page.addInitScript(takeAway);
    const url = encodeURIComponent(viewer.urlOf((await deadlock()).bytes));
    const frame = await embed(page, site, `#replay=${url}`);
    const tooOld = /too old.*Safari 17\.5/;
    expect((await lastHeard(page)).message).toMatch(tooOld);
    await expect(frame.getByRole("alert")).toHaveText(tooOld);
    await expect(frame.locator("#app > *")).toHaveCount(0);
  });
}

test("a browser has rules of its own", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122");

  await test.step("the clipboard is written within the click, though its text comes later", async () => {
    await page.evaluate(() => {
      // Safari's rule.
      navigator.clipboard.write = async ([item]) => {
        if (window.event?.type !== "click") throw new DOMException("Too late", "NotAllowedError");
        window.copied = await (await item.getType("text/plain")).text();
      };
    });
    const link = await viewer.sharedLink();
    const copy = (name) => page.getByRole("dialog").getByRole("button", { name }).click();
    await copy("Copy link");
    await expect.poll(() => page.evaluate(() => window.copied)).toBe(link);
    await copy("Copy diagnosis");
    await expect.poll(() => page.evaluate(() => window.copied)).toMatch(/^# .*T21/s);
    await viewer.press("Escape");
  });

  await test.step("a translator is kept off the page, whose figures stay live", async () => {
    await viewer.show("t=20&unit=T21");
    const inspection = page.getByTestId("inspection");
    await viewer.press("End");
    await expect(inspection).toContainText("deadlock");
    const atTheEnd = await inspection.textContent();
    await viewer.slider.fill("20");
    await expect(inspection).not.toHaveText(atTheEnd);
    // As Chrome's does: text that may be translated is swapped for new nodes.
    await page.evaluate(() => {
      for (const element of document.querySelectorAll("body *")) {
        for (const node of element.translate ? [...element.childNodes] : []) {
          if (node instanceof Text)
            node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
        }
      }
    });
    await viewer.press("End");
    await expect(inspection).toHaveText(atTheEnd);
  });
});

/** What only a background shows: empty shapes, and whatever is chosen. Each is given with how it is painted. */
function paintedOnly() {
  const CHOSEN = "[aria-pressed=true], [aria-current=true], [aria-selected=true]";
  return [...document.querySelectorAll("#app *")]
    .filter((element) => element.checkVisibility() && element.matches("div, span, i, b, li, button, a, tr"))
    .flatMap((element) => {
      const style = getComputedStyle(element);
      const isFilled = style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none";
      const isShape = isFilled && element.childNodes.length === 0;
      const isLined = style.outlineStyle !== "none" || (isShape && style.borderStyle !== "none");
      const survives = isLined || style.forcedColorAdjust === "none";
      const name = `${element.parentElement.className} > ${element.localName}.${element.className}`;
      return isShape || element.matches(CHOSEN) ? { name, survives } : [];
    });
}

for (const [game, episode] of Object.entries(EPISODES)) {
  test(`${game}: forced colours leave every bar, swatch and choice to be seen`, async ({ viewer, page }) => {
    await page.emulateMedia({ forcedColors: "active" });
    await viewer.open((await episode()).bytes, "t=300&drawer=ledger&panel=summary");
    const found = [];
    for (const tab of ["Summary", "Turn", "What-if"]) {
      await viewer.click(tab, "tab");
      await expect(viewer.panel.getByRole("tabpanel").getByRole("button").first()).toBeVisible();
      found.push(...(await page.evaluate(paintedOnly)));
    }
    expect(found.length).toBeGreaterThan(30);
    expect(new Set(found.filter(({ survives }) => !survives).map(({ name }) => name))).toEqual(new Set());
  });
}
