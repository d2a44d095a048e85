import { playEpisode, writeReplay } from "../engine/index.ts";
import { corpusBytes, hasCorpus } from "../engine/testing/corpus.ts";
import { fileWithPlayer } from "../engine/testing/subjects.ts";
import { calmCity, deadlock, lockedCity } from "./episodes.ts";
import { editsIn, expect, test } from "./viewer.ts";

/** The words of the Summary that are in view. Labels drawn inside its picture are not among them. */
const wordsInView = (page) =>
  page.locator(".summary").evaluate((summary) => {
    const { bottom } = summary.parentElement.getBoundingClientRect();
    const walker = document.createTreeWalker(summary, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    let text = "";
    while (walker.nextNode()) {
      range.selectNode(walker.currentNode);
      const { top, width } = range.getBoundingClientRect();
      if (width > 0 && top < bottom) text += ` ${walker.currentNode.data}`;
    }
    return text.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word));
  });

const fromCorpus = (game, name) => hasCorpus && (() => ({ bytes: corpusBytes(game, name) }));

const expectBrief = (viewer) =>
  test.step("it opens with a picture and at most 100 words", async () => {
    const { page } = viewer;
    await viewer.reviewed();
    const words = await wordsInView(page);
    expect(words.length, words.join(" ")).toBeLessThanOrEqual(100);
    await expect(viewer.panel.locator(".stories, .fate-bars")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "Copy diagnosis" })).toBeInViewport();
    expect(await page.getByRole("list", { name: "Lessons" }).locator("> li").count()).toBeLessThanOrEqual(3);
  });

for (const [name, episode, seat] of [
  ["a locked city", lockedCity, ""],
  ["a calm city", calmCity, "1"],
  ["a league episode", fromCorpus("flatland", "03-main-c-league"), ""],
  ["a league episode, for one seat", fromCorpus("flatland", "03-main-c-league"), "Alpha"],
  ["a city with failures", fromCorpus("gridlock", "fallback-seats"), ""],
].filter(([, episode]) => episode)) {
  test(`the Summary of ${name} is brief`, async ({ viewer }) => {
    await viewer.open((await episode()).bytes, `t=0&seat=${seat}`);
    await expectBrief(viewer);
  });
}

test("explains a calm city, and says whether its margin is noise", async ({ viewer, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await viewer.open((await calmCity()).bytes);
  await viewer.unfold("Failures");
  await expect(viewer.panel).toContainText("Nothing failed");
  await viewer.unfold("Result");
  await expect(viewer.panel).toContainText("736 of 800 orders");
  await viewer.unfold("Notes");
  await expect(viewer.panel).toContainText(/24 redraws/);
  await viewer.click("Copy diagnosis");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^# Gridlock[^]*24 redraws/);
});

test("Show draws each order of a lesson, in the episode that it belongs to", async ({ viewer, page }) => {
  await viewer.open(await writeReplay(await playEpisode("flatland", { seed: 7001n })));
  await viewer.reviewed();
  const lesson = page.getByRole("list", { name: "Lessons" }).locator("> li").first();
  await lesson.getByRole("button", { name: "Show" }).click();
  const orders = lesson.getByRole("list", { name: "Its orders" }).getByRole("listitem");
  await expect(orders.first()).toContainText(/could see .* was ordered to run/);
  await expect(page.locator(".stage")).toContainText(/Recorded: run.*Better.*T18's way/);
  await expect(page).not.toHaveURL(/edit=/);

  await orders.last().getByRole("button").click();
  await expect(page).toHaveURL(/edit=/);
  await expect(orders.last()).toContainText("could see");
  await expect(page.locator(".stage")).toContainText("Better");
  await viewer.press("Shift+ArrowRight");
  await expect(page.locator(".stage")).not.toContainText("Better");

  await test.step("the first order's tick leads back to the recording", async () => {
    await orders.first().getByRole("button").click();
    await page.getByTestId("compare-bar").getByRole("button", { name: "What-if", exact: true }).click();
    await orders
      .first()
      .getByText(/^tick \d+$/)
      .click();
    await expect(page).toHaveURL(/focus=base/);
  });

  await test.step("a decision that differs is drawn in place of a lesson about it", async () => {
    await viewer.click(/^First difference/);
    await expect(page.getByRole("list", { name: "Drawn on the board" })).toContainText(/Recording.*What-if/);
  });
});

test("the Summary of a deadlock keeps its promises", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes);

  await expectBrief(viewer);

  await test.step("every drop of the graph leads to its witness", async () => {
    const drops = await page.getByRole("button", { name: /^Drop at turn/ }).all();
    let lost = 0;
    for (const drop of drops.toReversed()) {
      const [turn, size] = (await drop.getAttribute("aria-label")).match(/\d+/g).map(Number);
      lost += size;
      await drop.click();
      await viewer.expectTick((turn - 1) * 16);
      await expect(page.getByTestId("drop")).toContainText(`reaches ${15 + lost} `);
    }
    const offer = await page.getByTestId("drop").textContent();
    await page.reload();
    await expect(page.getByTestId("drop"), "the address holds the drop").toHaveText(offer);
    await viewer.reviewed();
    await page.getByTestId("drop").getByRole("button", { name: "Try" }).click();
    await expect(page.getByTestId("outcome")).toContainText("15 → 24");
  });

  await test.step("a double click on Try tries once, and offers back the edits that it replaced", async () => {
    await viewer.show("t=80&panel=summary&edit=2:T01=hold");
    await viewer.panel.getByRole("button", { name: "Try", exact: true }).first().dblclick({ delay: 30 });
    await expect(page.locator(".notice")).toContainText("Your change 2:T01=hold was replaced.");
    await expect.poll(() => editsIn(page).join()).toMatch(/^(?!2:T01=hold)./);
    await viewer.click("Undo");
    await expect.poll(() => editsIn(page)).toEqual(["2:T01=hold"]);
  });

  await test.step("each lesson's Try, and the best play, come to what the Summary said", async () => {
    await viewer.show("t=0");
    const possible = Number(/(\d+) were possible/.exec(await page.locator(".possible").textContent())[1]);
    const lessons = await page.getByRole("list", { name: "Lessons" }).locator("> li").all();
    expect(lessons.length).toBeGreaterThan(1);
    for (const lesson of lessons) {
      const gain = Number(/\d+/.exec(await lesson.locator(".gain").textContent()));
      await lesson.getByRole("button", { name: "Try" }).click();
      await expect(page.getByTestId("outcome")).toHaveAttribute("aria-busy", "false");
      await expect(page.getByTestId("outcome")).toContainText(`15 → ${15 + gain} on time`);
    }
    await viewer.click("Watch the best play");
    await expect(page.locator(".board canvas")).toHaveCount(2);
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await expect(page.getByTestId("outcome")).toHaveAttribute("aria-busy", "false");
    expect(Number(/→ (\d+)/.exec(await page.getByTestId("outcome").textContent())[1])).toBeGreaterThanOrEqual(
      possible,
    );
  });
});

test("the diagnosis is whole however early it is copied, even if the review is then cancelled", async ({
  viewer,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = async () => {
    await expect(page.getByRole("status").filter({ hasText: "Copied" })).toHaveCount(1, { timeout: 90_000 });
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const { bytes } = await deadlock();
  await viewer.open(bytes);
  await viewer.click("Copy diagnosis");
  await page.evaluate(() => document.querySelector(".review-progress button")?.click());
  const early = await copied();
  expect(early).toMatch(/## What mattered most[^]*whatever breaks down[^]*A lesson's average/);

  await viewer.open(bytes);
  await viewer.reviewed();
  await viewer.click("Share");
  await page.getByRole("dialog").getByRole("button", { name: "Copy diagnosis" }).click();
  expect(await copied()).toBe(early);
});

test("one chosen seat speaks in every panel", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=0&drawer=ledger");
  await page.getByLabel("Your seat").selectOption({ index: 4 });
  await expect(page).toHaveURL(/seat=Delta/);
  await expect(viewer.panel).toContainText("by Delta's orders alone");
  await expect(page.getByTestId("ledger-key")).toContainText("Yours");
  await expect(page.locator(".ledger-rows li").first()).toContainText(/T(19|2[0-4])/);

  await viewer.reviewed();
  await viewer.click("Watch your best play");
  await expect(page).toHaveURL(/edit=/);
  await viewer.press("Space");
  for (const edit of editsIn(page)) expect(edit).toMatch(/:T(19|2[0-4])=/);

  await viewer.open((await deadlock()).bytes, "t=0&seat=delta&panel=turn");
  await expect(viewer.panel.getByRole("button", { name: /Delta/ })).toHaveAttribute("aria-pressed", "true");
  await viewer.click("What-if", "tab");
  await viewer.click("Find a fix");
  await expect(page.getByLabel("Whose decisions may change").locator(":checked")).toHaveText("Only Delta");
});

test("a seat is remembered by its player's name, until it is given up", async ({ viewer, page }) => {
  const bytes = await fileWithPlayer("flow:v2");
  const picker = page.getByLabel("Your seat");
  await viewer.open(bytes);
  await picker.selectOption(await picker.locator("option", { hasText: "flow:v2" }).getAttribute("value"));
  await viewer.show("t=0", (await deadlock()).bytes);
  await expect(picker.locator(":checked")).toHaveText("No seat");
  await viewer.open(bytes);
  await expect(picker.locator(":checked")).toContainText("flow:v2");
  await picker.selectOption({ index: 0 });
  await viewer.open(bytes);
  await expect(picker.locator(":checked")).toHaveText("No seat");
});

test("a review goes by the labels of the folder that its episode came from", async ({ viewer, page }) => {
  test.skip(!hasCorpus);
  const participants = [0, 1, 2, 3].map((position) => ({ position, label: "flow:v1" }));
  await viewer.start();
  await viewer.drop({
    "swing.replay": corpusBytes("gridlock", "plan-swing"),
    "rail.replay": (await deadlock()).bytes,
    "index.json": JSON.stringify([{ local_path: "swing.replay", participants }]),
  });
  await viewer.click("swing.replay");
  await expect(viewer.panel).toContainText(/ran one policy/);
  await page.reload();
  await expect(viewer.panel).toContainText(/ran one policy/);
  await expect(page.locator(".seat-score .player")).toHaveText(Array(4).fill("flow:v1"));
});
