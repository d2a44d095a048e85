import { deflateSync, gzipSync } from "node:zlib";
import { editJson, SUBJECTS, tamperedFile } from "../engine/testing/subjects.ts";
import { calmCity, deadlock, EPISODES, longCity, shortRail } from "./episodes.ts";
import { encodeEpisode } from "../engine/link/codec.ts";
import { editEnvelope } from "../engine/testing/links.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("a file fails to open over a replay", async ({ viewer, page }) => {
  await viewer.open((await shortRail()).bytes, "t=50");

  await test.step("a file that cannot be read is named, and the open replay stays", async () => {
    const { bytes } = await shortRail();
    const problems = [
      [bytes.subarray(0, 9000), /cut/i],
      ["", /empty/i],
      ["<!doctype html><title>Sign in</title>", /HTML|web page/i],
    ];
    for (const [content, message] of problems) {
      await viewer.drop({ "bad.replay": content });
      await expect(viewer.alert).toContainText(message);
      await expect(viewer.alert).toContainText(/^Could not open bad\.replay\..*Still showing \d+\.replay/);
    }
    await viewer.press("ArrowRight");
    await viewer.expectTick(51);
  });

  await test.step("an error ends with the next success, of any kind", async () => {
    const { bytes } = await shortRail();
    const successes = [
      () => viewer.compareWith(bytes),
      () => viewer.drop({ "good.replay": bytes }),
      () => viewer.drop({ "a.replay": bytes, "b.replay": bytes }),
      () => viewer.click(/go to the start page/),
    ];
    for (const succeed of successes) {
      await viewer.drop({ "bad.replay": "" });
      await expect(viewer.alert).toContainText("bad.replay");
      await succeed();
      await expect(viewer.alert).toHaveCount(0);
      await expect(page.getByRole("progressbar", { name: "Opening" })).toHaveCount(0);
    }
  });
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource|CORS/ });
  test("a fetch that fails says why, on a page that can open something else", async ({
    viewer,
    page,
    site,
  }) => {
    const missing = `${viewer.urlOf("")}-gone`;
    const noCors = site.publish("private.replay", (_, response) => response.end("x"));
    for (const [url, message] of [
      [missing, /404/],
      [noCors, /CORS/],
      ["conductor:abc", /conductor/],
    ]) {
      await page.goto(`${site.viewer}#replay=${encodeURIComponent(url)}`);
      await expect(viewer.alert).toContainText(message);
      await expect(viewer.html).toHaveAttribute("data-replay-error", message);
      await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
    }
  });
});

test("a slow fetch shows its progress, and can be cancelled", async ({ viewer, page, site }) => {
  const { bytes } = await deadlock();
  let finish;
  let hungUp = false;
  const url = site.publish("slow.replay", (_, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Length": bytes.length });
    response.on("close", () => (hungUp = true)).write(bytes.subarray(0, 200_000));
    finish = () => response.end(bytes.subarray(200_000));
  });
  const fetchPart = async (tick) => {
    await page.goto(`${site.viewer}#replay=${encodeURIComponent(url)}&t=${tick}`);
    await expect(page.getByRole("status")).toContainText("200 kB");
  };
  await fetchPart(0);
  await viewer.click("Cancel");
  await expect(page.getByRole("button", { name: "Choose files" })).toBeVisible();
  await expect.poll(() => hungUp).toBe(true);
  await fetchPart(1);
  finish();
  await viewer.loaded();
});

test("a dropped folder's unreadable subfolder gets a row, and the rest opens", async ({ viewer, page }) => {
  await viewer.start();
  await page.evaluate(
    async (url) => {
      const file = new File([await (await fetch(url)).blob()], "a");
      const entry = (fullPath, rest) => ({ fullPath, name: fullPath.split("/").pop(), ...rest });
      const folder = (path, readEntries) =>
        entry(path, { isDirectory: true, createReader: () => ({ readEntries }) });
      const children = [
        entry("/round/a", { file: (give) => give(file) }),
        folder("/round/locked", (_, fail) => fail(new DOMException("Denied", "NotReadableError"))),
      ];
      const items = [{ webkitGetAsEntry: () => folder("/round", (give) => give(children.splice(0))) }];
      dispatchEvent(
        Object.assign(new Event("drop"), { dataTransfer: { items, files: [], getData: () => "" } }),
      );
    },
    viewer.urlOf((await shortRail()).bytes),
  );
  await expect(page.getByRole("row", { name: /locked/ })).toContainText("cannot read this folder");
  await expect(page.getByRole("row", { name: /verified/ })).toHaveCount(1);
});

for (const [game, { tamperedTick, lastGoodTick }] of Object.entries(SUBJECTS)) {
  test(`${game}: past a failed check, our simulation shows only on request`, async ({ viewer, page }) => {
    await viewer.open(await tamperedFile(game), `t=${lastGoodTick}`);
    await expect(viewer.html).toHaveAttribute("data-replay-mismatch-tick", String(tamperedTick));
    await expect(viewer.verification).toContainText(`Diverges at tick ${tamperedTick}`);
    await expect(viewer.panel).toContainText(`The analysis stops at tick ${lastGoodTick}`);
    const doubt = page.getByTestId("doubt");
    await expect(doubt).toHaveCount(0);

    await viewer.press("ArrowRight");
    await expect(doubt).toContainText("Showing what the file recorded");
    const recorded = await viewer.picture();
    await viewer.click("Show our simulation");
    await expect(doubt).toContainText("Our simulation, not what happened");
    expect(await viewer.picture()).not.toBe(recorded);

    await viewer.press("End");
    await expect(page.getByTestId("ending")).toContainText("As recorded");
  });
}

test("a file lacks checks", async ({ viewer }) => {
  await test.step("one with none is called unchecked", async () => {
    const stripped = editJson((await calmCity()).bytes, (file) => {
      Object.assign(file, { keyframes: [], vehicles_b64: "", events: undefined, results: undefined });
    });
    await viewer.open(stripped);
    await expect(viewer.verification).toContainText("Unchecked");
  });

  await test.step("one whose checks stop early says how far they went, and so does its link", async () => {
    const firstOnly = editJson((await calmCity()).bytes, (file) => {
      const vehicles = Buffer.from(file.vehicles_b64, "base64");
      file.vehicles_b64 = vehicles
        .subarray(0, (3 * vehicles.length) / file.keyframes.length)
        .toString("base64");
      Object.assign(file, { keyframes: file.keyframes.slice(0, 3), events: undefined, results: undefined });
    });
    await viewer.drop({ firstOnly });
    await expect(viewer.verification).toContainText("Checked to tick 48");
    await viewer.visit(await viewer.sharedLink());
    await expect(viewer.verification).toContainText("Checked to tick 48");
  });
});

test("reloading restores the view, for a dropped file too, and the history stays short", async ({
  viewer,
  page,
}) => {
  await viewer.start();
  await viewer.drop({ "mine.replay": (await shortRail()).bytes });
  await viewer.loaded();
  const entries = await page.evaluate(() => history.length);
  await viewer.slider.fill("122");
  await viewer.press("/");
  await page.getByLabel("Find by name").fill("t21");
  await viewer.press("Enter", "+", "d", "3");
  await expect(page).toHaveURL(
    /t=122&unit=T21&panel=turn&drawer=time-space&cam=.*&along=T21&file=.*&episode=/,
  );
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const address = page.url();

  await page.reload();
  await viewer.loaded();
  await viewer.expectTick(122);
  await expect(viewer.verification).toContainText("128 hashes");
  await expect(page.getByRole("tab", { name: "Turn" })).toHaveAttribute("aria-selected", "true");
  expect(page.url()).toBe(address);
});

test("an address is given while a replay is open", async ({ viewer, page, site }) => {
  await viewer.open((await shortRail()).bytes, "t=50");

  await test.step("an address that is left before it has opened never takes the screen", async () => {
    const { bytes: city } = await calmCity();
    await expect(page).toHaveURL(/#t=50&replay=/);
    const requested = new Promise((resolve) =>
      site.publish("late.replay", (_, response) => resolve(response)),
    );
    await page.goto(
      `${site.viewer}#replay=${encodeURIComponent(new URL("late.replay", viewer.urlOf("")).href)}`,
    );
    const response = await requested;
    await page.goBack();
    await expect(page.getByRole("progressbar", { name: "Opening" })).toHaveCount(0);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(city);
    await viewer.press("ArrowRight");
    await expect(page).toHaveURL(/#t=51&replay=/);
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Flatland");
  });

  await test.step("a download that hangs can be cancelled, and what was open stays", async () => {
    let [asked, hungUp] = [false, 0];
    const url = site.publish("hanging.replay", (_, response) => {
      asked = true;
      response.on("close", () => hungUp++);
    });
    const cancel = () => page.locator(".notices").getByRole("button", { name: "Cancel" }).click();
    await viewer.show("t=50&panel=inspect");
    await viewer.paste(url);
    await expect.poll(() => asked).toBe(true);
    await cancel();
    await expect.poll(() => hungUp).toBe(1);
    await viewer.press("ArrowRight");
    await expect(page).toHaveURL(/#t=51&.*\d\.replay/);
    await expect(viewer.alert).toHaveCount(0);
  });

  await test.step("an address that fails stays in the dialog, beside the reason", async () => {
    await viewer.click("Open");
    const field = page.getByLabel("Address of a replay");
    for (const [text, reason] of [
      ["example.org/replay", /not an address/],
      [viewer.urlOf(""), /empty/],
    ]) {
      await field.fill(text);
      await viewer.press("Enter");
      await expect(page.getByRole("dialog").getByRole("alert")).toContainText(reason);
      await expect(field).toHaveValue(text);
    }
    await field.fill(viewer.urlOf((await calmCity()).bytes));
    await viewer.press("Enter");
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Gridlock");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  });
});

test("nothing stays on screen under an address that fails to open", async ({ viewer, page, site }) => {
  await viewer.open((await deadlock()).bytes, "t=9999");
  await viewer.expectTick(496);
  await expect(page).toHaveURL(/#t=496&/);
  const cutShort = `${site.viewer}#episode=1abc`;
  const expectFailure = async () => {
    await expect(viewer.alert).toContainText(/Could not open the link.*cut short/);
    await expect(viewer.verification).toHaveCount(0);
    await expect(viewer.html).not.toHaveAttribute("data-replay-loaded");
    expect(page.url()).toBe(cutShort);
  };
  await page.goto(cutShort);
  await expectFailure();
  await page.goBack();
  await viewer.expectTick(496);
  await expect(viewer.alert).toHaveCount(0);
  await page.goForward();
  await expectFailure();
});

test("a long episode is drawn before its scan ends, and then verifies in the worker", async ({
  viewer,
  page,
  site,
}) => {
  const { bytes, replay } = await longCity();
  let allow;
  const allowed = new Promise((resolve) => (allow = resolve));
  await page.route("**/worker-*.js", (route) => allowed.then(() => route.continue()));
  await page.goto(`${site.viewer}#replay=${encodeURIComponent(viewer.urlOf(bytes))}&t=100`);
  await expect(viewer.html).toHaveAttribute("data-replay-loaded", "true");
  await viewer.press("End");
  await expect(page.getByText("Checking the episode up to this tick")).toBeVisible();
  await expect(viewer.scores.first()).toHaveText("–");
  await viewer.press("p");
  await expect(page.getByText("still being checked. Try again")).toBeVisible();
  allow();
  await expect(viewer.verification).toContainText("Verified: 8001 keyframes");
  await expect(viewer.scores).toHaveText(replay.outcome.scores.map(String));
});

test("Back passes over a dropped file that was replaced before it had an address", async ({
  viewer,
  page,
}) => {
  const [{ bytes: rail }, { bytes: city }] = [await shortRail(), await longCity()];
  // With no storage, a file has an address only once it has been scanned.
  await page.addInitScript("delete window.indexedDB");
  await page.route("**/worker-*.js", () => {});
  await viewer.open(rail, "t=77");
  await viewer.drop({ city });
  await expect(viewer.verification).toContainText("Checking");
  await viewer.drop({ rail });
  await expect(viewer.verification).toContainText("Verified");
  await page.goBack();
  await viewer.expectTick(77);
});

test("a link is drawn while it is still being checked, and goes if its seal fails", async ({
  viewer,
  page,
  site,
}) => {
  const { replay } = await longCity();
  const data = await encodeEpisode(replay, { talk: false });
  let allow;
  const allowed = new Promise((resolve) => (allow = resolve));
  await page.route("**/worker-*.js", (route) => allowed.then(() => route.continue()));
  await page.goto(`${site.viewer}#episode=${editEnvelope(data, ({ seal }) => void seal[0]--)}&t=100`);
  await expect(viewer.html).toHaveAttribute("data-replay-loaded", "true");
  await expect(viewer.scores).toHaveText([...replay.cursor().seek(100).state.delivered].map(String));
  await expect(viewer.verification).toContainText("Checking");
  await expect(page.getByText("Checking the episode up to this tick")).toBeVisible();
  allow();
  await expect(viewer.alert).toContainText("does not replay to the hash it was sealed with");
  await expect(viewer.board).toHaveCount(0);
  await expect(viewer.html).not.toHaveAttribute("data-replay-loaded");
});

test("the first picture loads only the code that it needs, and keeps its size when the controls come", async ({
  viewer,
  page,
}) => {
  await page.addInitScript(() => {
    const note = () =>
      (window.firstBox ??= document.querySelector(".board").getBoundingClientRect().toJSON());
    new MutationObserver(note).observe(document, { attributeFilter: ["data-replay-loaded"], subtree: true });
  });
  for (const [game, width, height] of [
    ["flatland", 1440, 900],
    ["flatland", 390, 800],
    ["flatland", 360, 320],
    ["gridlock", 1440, 900],
  ]) {
    await page.setViewportSize({ width, height });
    await viewer.open((await EPISODES[game]()).bytes);
    await expect(viewer.slider).toBeVisible();
    expect(await page.evaluate(() => window.firstBox)).toMatchObject(
      await page.locator(".board").boundingBox(),
    );
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    expect(fetched.join().match(/(?<=assets\/)(flatland|gridlock|Drawer|WhatIfPanel)(?=-)/g)).toEqual([game]);
  }
});

test("a dropped file outlasts a reload that comes with its first picture", async ({ viewer, page }) => {
  await viewer.start();
  await page.evaluate(() =>
    new MutationObserver(() => document.documentElement.dataset.replayLoaded && location.reload()).observe(
      document.documentElement,
      { attributeFilter: ["data-replay-loaded"] },
    ),
  );
  await Promise.all([page.waitForEvent("load"), viewer.drop({ "mine.replay": (await shortRail()).bytes })]);
  await expect(viewer.verification).toContainText("128 hashes");
  await expect(page).toHaveURL(/file=.*&episode=/);
});

test("the start page opens replays", async ({ viewer, page }) => {
  await viewer.start();

  await test.step("a message shows a command as code", async () => {
    await viewer.paste("ereq_0123");
    await expect(viewer.alert.locator("code").first()).toContainText("coworld");
    await expect(viewer.alert).not.toContainText("`");
  });

  await test.step("every sample on the start page opens and verifies", async () => {
    for (const title of [/rail deadlock/, /on the rails/, /gridlocked city/, /calm city/]) {
      await viewer.click(title);
      await viewer.loaded();
      await expect(viewer.verification).toContainText("Verified");
      await page.goBack();
    }
  });

  await test.step("a replay opens by drop, picker and paste, packed any way", async () => {
    const [rail, city] = [(await deadlock()).bytes, (await calmCity()).bytes];
    const heading = page.getByRole("heading", { level: 1 });
    await viewer.drop({ replay: gzipSync(rail) });
    await expect(heading).toContainText("Flatland");

    await viewer.click("Open");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), viewer.click("Choose files")]);
    await chooser.setFiles({ name: "city.txt", mimeType: "text/plain", buffer: deflateSync(city) });
    await expect(heading).toContainText("Gridlock");

    await viewer.paste(`https://watch.invalid/page?replay_uri=${encodeURIComponent(viewer.urlOf(rail))}`);
    await expect(heading).toContainText("Flatland");
    await viewer.loaded();
    await expect(viewer.alert).toHaveCount(0);
  });
});
