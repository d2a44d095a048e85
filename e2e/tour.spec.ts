// What most depends on the browser, in the two engines that the other tests do not use.
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { isMissingScript } from "../engine/core/errors.ts";
import { firefox } from "./browsers/firefox.ts";
import { webkit } from "./browsers/webkit.ts";
import { calmCity, deadlock } from "./episodes.ts";
import { expect, hostPage, test } from "./viewer.ts";

/** A user's steps, from the few commands that both drivers have. */
function userOf({ visit, evaluate, clickAt, press, screenshot }) {
  const textOf = (selector) =>
    evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent).join(" "), selector);
  const see = (selector, text) => expect.poll(() => textOf(selector)).toContain(text);
  const centreOf = (name) =>
    evaluate((wanted) => {
      const button = [...(document.querySelector("dialog") ?? document).querySelectorAll("button")].find(
        (one) => (one.ariaLabel ?? one.textContent).trim().startsWith(wanted) && one.checkVisibility(),
      );
      button?.scrollIntoView({ block: "nearest" });
      const box = button?.getBoundingClientRect();
      return box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;
    }, name);

  return {
    evaluate,
    press,
    see,
    async visit(address) {
      await visit("about:blank");
      await visit(address);
    },
    async click(name) {
      await expect.poll(() => centreOf(name), `a button named ${name}`).not.toBeNull();
      await clickAt(...(await centreOf(name)));
    },
    tick: () => evaluate(() => Number(document.querySelector("[data-scrubber]")?.ariaValueNow)),
    /** Also leaves a screenshot among the test's results. */
    async expectSound(name) {
      writeFileSync(test.info().outputPath(`${name}.png`), await screenshot());
      expect(await textOf("[role=alert], .notice:not(.loading)")).toBe("");
    },
    coloursOnBoard: () =>
      evaluate(() => {
        const canvas = document.querySelector(".board canvas");
        const pixels = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(pixels?.data.buffer)).size;
      }),
    spaceAtFootOfDialog: () =>
      evaluate(() => {
        const dialog = document.querySelector("dialog");
        const before = dialog.offsetHeight;
        dialog.style.cssText = "height: 0; overflow: scroll";
        const needed = dialog.scrollHeight;
        dialog.style.cssText = "";
        return before - needed;
      }),
  };
}

const BADGE = "[data-testid=verification]";

async function tour(user, site) {
  const rail = `replay=${encodeURIComponent(site.publish("tour.replay", gzipSync((await deadlock()).bytes)))}`;

  await test.step("a host hears that a sandboxed frame is ready", async () => {
    await user.visit(hostPage(site, `#${rail}`));
    await expect.poll(() => user.evaluate(() => heard.at(-1)?.type)).toBe("ready");
  });

  await test.step("a gzipped replay verifies, draws and steps", async () => {
    await user.visit(`${site.viewer}#t=122&unit=T21&drawer=time-space&${rail}`);
    await user.see(BADGE, "496 hashes");
    await user.see("[data-testid=inspection]", "T21");
    await expect.poll(user.coloursOnBoard).toBeGreaterThan(100);
    await user.press("ArrowRight");
    await expect.poll(user.tick).toBe(123);
    await user.expectSound("flatland");
  });

  await test.step("a dialog is as tall as what it holds", async () => {
    await user.click("Keys");
    await user.see("dialog", "Space");
    await user.expectSound("keys");
    expect(await user.spaceAtFootOfDialog()).toBeLessThan(30);
    await user.press("Escape");
  });

  await test.step("a missing script is known by this browser's words for it", async () => {
    for (const url of [`${site.viewer}-gone.js`, site.viewer]) {
      const words = await user.evaluate((script) => import(script).catch(({ message }) => message), url);
      expect(isMissingScript(new TypeError(words)), words).toBe(true);
    }
  });

  await test.step("a worker plays a what-if, and its link is copied and opens", async () => {
    await user.visit(`${site.viewer}#t=122&panel=what-if&edit=6:T21=route:D&${rail}`);
    await user.see(BADGE, "What-if");
    await user.click("Share");
    const link = () => user.evaluate(() => document.querySelector("dialog [aria-label=Link]")?.value ?? "");
    await expect.poll(link).toContain("episode=");
    await user.click("Copy link");
    await user.see("dialog [role=status]", "Copied");
    await user.expectSound("share");
    await user.visit(await link());
    await user.see(BADGE, "What-if");
    await user.press("End");
    await user.see("[data-testid=what-if-result]", "18 of 24");
    await user.expectSound("what-if");
  });

  await test.step("dropped files make a table, whose city verifies and plays", async () => {
    await user.visit(site.viewer);
    await user.see("main", "Choose files");
    await expect
      .poll(() => user.evaluate(() => [...document.images].map((image) => image.naturalWidth > 0)))
      .toEqual([true, true, true, true]);
    await user.expectSound("start");
    const urls = [
      site.publish("city.replay", (await calmCity()).bytes),
      site.publish("rail.replay", (await deadlock()).bytes),
    ];
    await user.evaluate(async (all) => {
      const dataTransfer = new DataTransfer();
      for (const url of all)
        dataTransfer.items.add(new File([await (await fetch(url)).blob()], url.split("/").pop()));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    }, urls);
    await user.see("main", "rail.replay");
    await user.expectSound("table");
    await user.click("city.replay");
    await user.see(BADGE, "201 keyframes");
    await expect.poll(user.coloursOnBoard).toBeGreaterThan(100);
    const opened = await user.tick();
    await user.press(" ");
    await expect.poll(user.tick).toBeGreaterThan(opened + 10);
    await user.press(" ");
    await user.expectSound("gridlock");
  });
}

for (const [name, { missing, launch }] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  const toured = test.extend({
    user: async ({ viewport }, use) => {
      if (missing && process.env.REQUIRE_BROWSERS) throw new Error(missing);
      if (missing) console.warn(`Skipping the tour in ${name}. ${missing}.`);
      test.skip(missing !== null, missing);
      const browser = await launch(viewport);
      await use(userOf(browser));
      await browser.close();
    },
  });
  toured(`a tour in ${name}`, ({ user, site }) => tour(user, site));
}
