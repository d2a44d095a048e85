import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { editJson, fileWithPlayer, HOSTILE, SUBJECTS, TOKEN } from "../engine/testing/subjects.ts";
import { calmCity, EPISODES, shortRail } from "./episodes.ts";
import { embed, expect, test } from "./viewer.ts";

test.use({ withReviews: false });

/** A list that grows with each request to the network from now on. */
function requestsFrom(page) {
  const requests = [];
  page.on("request", (request) => /^https?:/.test(request.url()) && requests.push(request.url()));
  return requests;
}

for (const [game, episode] of Object.entries(EPISODES)) {
  test(`${game}: a link and a saved page hold the episode and the moment, and no token`, async ({
    viewer,
    page,
  }) => {
    const { replay, bytes } = await episode();
    const { addToken } = SUBJECTS[game];
    const unit = replay.rules.reasons(replay.cursor().simulation)[5].id;
    await viewer.open(addToken(bytes, replay.episode.seats[0].name), `t=122&unit=${unit}`);
    const picture = await viewer.picture();
    const link = await viewer.sharedLink();
    expect(link.length).toBeLessThanOrEqual(2000);
    await expect(page.getByRole("dialog")).toContainText("a teammate cannot click this link");
    expect(await page.content()).not.toContain(TOKEN);
    expect(readFileSync(await viewer.download(/Save the board/)).toString("latin1", 1, 4)).toBe("PNG");
    const saved = await viewer.download(/Save the page/);

    await viewer.visit(link);
    await expect(viewer.verification).toContainText("Verified: the link's final hash");
    await expect(page.getByTestId("inspection")).toContainText(unit);
    expect(await viewer.picture()).toBe(picture);

    const requests = requestsFrom(page);
    await viewer.visit(pathToFileURL(saved).href);
    await expect(viewer.verification).toContainText(/Verified: \d+/);
    await expect(page.getByTestId("inspection")).toContainText(unit);
    await viewer.expectTick(122);
    await expect(page.getByText("worker failed")).toHaveCount(0);
    expect(requests).toEqual([]);
  });
}

test("a link cut short is refused, and one from any host opens when pasted", async ({ viewer, page }) => {
  await viewer.open((await shortRail()).bytes, "t=122");
  await viewer.sharedLink();
  await page.getByLabel("Public viewer address").fill("viewer.invalid/signalbox/");
  await page.reload();
  await viewer.loaded();
  const link = await viewer.sharedLink();
  expect(link).toMatch(/^https:\/\/viewer\.invalid\/signalbox\/#t=122&/);

  await viewer.start();
  await viewer.paste(link.slice(0, -40));
  await expect(viewer.alert).toContainText(/cut/);
  await viewer.paste(link);
  await viewer.expectTick(122);
});

test("hostile names, radio and notes stay text, on the page and in its export", async ({ viewer, page }) => {
  page.on("dialog", () => expect.soft("a script ran").toBe("none"));
  const check = async () => {
    await expect(viewer.panel.locator("blockquote").first()).toContainText("<img src=x");
    await expect(page.locator(".scoreboard")).toContainText("</script><img src=x");
    await expect(page.locator("img")).toHaveCount(0);
    expect(await page.locator("#app").textContent()).not.toContain("\u202e");
  };
  await viewer.open(
    await fileWithPlayer(`</script><img src=x onerror=alert(1)>${HOSTILE}`),
    "t=0&panel=turn",
  );
  await check();
  await viewer.click("Share");
  await viewer.visit(pathToFileURL(await viewer.download(/Save the page/)).href);
  await check();

  await test.step("a saved page saves itself again, with no network", async () => {
    const requests = requestsFrom(page);
    await viewer.press("ArrowRight", "s");
    await viewer.visit(pathToFileURL(await viewer.download(/Save the page/)).href);
    await viewer.expectTick(1);
    expect(requests).toEqual([]);
  });
});

test("a link without talk does not say that nothing failed", async ({ viewer, page }) => {
  const failedOnce = editJson((await calmCity()).bytes, ({ events }) =>
    events.push({
      type: "fallback",
      t: 720,
      turn: 3,
      seat: 1,
      attempt: 1,
      cause: "timeout",
      detail: "too slow",
    }),
  );
  await viewer.open(failedOnce, "t=0&open=failures");
  await viewer.sharedLink();
  await page.getByLabel("Radio and notes").uncheck();
  await expect(page.getByRole("dialog")).toContainText("are left out");
  await viewer.visit(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await expect(viewer.panel).toContainText(/left out/);
  await expect(viewer.panel).not.toContainText("Nothing failed");
});

test("a shared comparison keeps both names, and the second episode's talk", async ({ viewer, page }) => {
  await viewer.start();
  await viewer.drop({ "old.replay": await fileWithPlayer("Ada") });
  await viewer.compareWith(await fileWithPlayer("Bea"), "new.replay");
  await viewer.click("Second");
  await viewer.click("Turn", "tab");
  const link = await viewer.sharedLink();
  const saved = pathToFileURL(await viewer.download(/Save the page/)).href;
  for (const address of [link, saved]) {
    await viewer.visit(address);
    await expect(page.locator(".caption")).toHaveText([/old\.replay/, /new\.replay/]);
    await expect(viewer.panel.locator("blockquote").first()).toContainText("Bea");
  }
});

test("a signed address is passed on nowhere, whatever its parameter is called", async ({
  viewer,
  page,
  site,
}) => {
  const signed = encodeURIComponent(`${viewer.urlOf((await shortRail()).bytes)}?hm=hush`);
  await viewer.visit(`${site.viewer}?versus=${signed}#replay=${signed}`);
  await expect(page).toHaveURL(/versus-episode=.*&episode=/);
  expect([page.url(), await viewer.sharedLink(), await page.content()].join()).not.toContain("hush");

  site.publish("one.replay", (await shortRail()).bytes);
  const relative = "one.replay?hm=hush";
  const list = site.publish("signed.json", JSON.stringify([{ name: relative, url: relative }]));
  await page.goto(`${site.viewer}#batch=${encodeURIComponent(`${list}?token=hush`)}`);
  await expect(page.getByTestId("batch-count")).toHaveText("1 episode");
  expect([page.url(), await page.content()].join()).not.toContain("hush");
  await viewer.click(/^one\.replay/);
  await expect(page).toHaveURL(/&episode=/);
  await page.goBack();
  await expect(page.getByTestId("batch-count")).toHaveText("1 episode");
});

test.describe(() => {
  test.use({ expectedErrors: /Download is disallowed/ });
  test("a sandboxed frame makes a GIF, and shows it since it may not download it", async ({
    viewer,
    page,
    site,
  }) => {
    const frame = await embed(page, site, `#t=0&range=0_3&${viewer.sourceOf((await shortRail()).bytes)}`);
    await frame.getByRole("button", { name: "Share" }).click();
    await frame.getByRole("button", { name: "Save a GIF" }).click();
    await expect
      .poll(() => frame.getByAltText("The clip").evaluate((gif) => gif.naturalWidth))
      .toBeGreaterThan(0);
  });
});

test("the Share dialog copes", async ({ viewer, page, context }) => {
  await test.step("a browser without ClipboardItem copies too", async () => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.addInitScript("delete window.ClipboardItem");
    await viewer.open((await shortRail()).bytes);
    const link = await viewer.sharedLink();
    await viewer.click(/Copy link/);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  });

  await test.step("a failure to save goes when the next save works", async () => {
    await page.route("**/standalone.html", (route) => route.fulfill({ body: "Down for repairs" }));
    await viewer.click(/Save the page/);
    await expect(viewer.alert).toBeVisible();
    await viewer.download(/Save the board/);
    await expect(viewer.alert).toHaveCount(0);
  });
});
