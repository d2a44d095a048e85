import { formatEdit } from "../engine/core/edit.ts";
import { playEpisode, reviewEpisode, whatIf, writeReplay } from "../engine/index.ts";
import { corpusBytes, hasCorpus } from "../engine/testing/corpus.ts";
import { fileWithPlayer } from "../engine/testing/subjects.ts";
import { calmCity, deadlock, lockedCity } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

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

for (const [name, episode, seat] of [
  ["a deadlock", deadlock, ""],
  ["a locked city", lockedCity, ""],
  ["a calm city", calmCity, "1"],
  ["a league episode", fromCorpus("flatland", "03-main-c-league"), ""],
  ["a league episode, for one seat", fromCorpus("flatland", "03-main-c-league"), "Alpha"],
  ["a city with failures", fromCorpus("gridlock", "fallback-seats"), ""],
].filter(([, episode]) => episode)) {
  test(`the Summary of ${name} opens with a picture and at most 100 words`, async ({ viewer, page }) => {
    await viewer.open((await episode()).bytes, `t=0&seat=${seat}`);
    await viewer.reviewed();
    const words = await wordsInView(page);
    expect(words.length, words.join(" ")).toBeLessThanOrEqual(100);
    await expect(viewer.panel.locator(".stories, .fate-bars")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "Copy diagnosis" })).toBeInViewport();
    expect(
      await page.getByRole("list", { name: "Moments" }).getByRole("listitem").count(),
    ).toBeLessThanOrEqual(3);
  });
}

test("each moment's Try, and the best play, come to what the Summary said", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes);
  await viewer.reviewed();
  const possible = Number(/(\d+) were possible/.exec(await page.locator(".possible").textContent())[1]);
  const moments = await page.getByRole("list", { name: "Moments" }).getByRole("listitem").all();
  expect(moments.length).toBeGreaterThan(1);
  for (const moment of moments) {
    const gain = Number(/\d+/.exec(await moment.locator(".gain").textContent()));
    await moment.getByRole("button", { name: "Try" }).click();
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

test("a planted blunder is named, and trying its undoing wins the trains back", async ({ viewer, page }) => {
  // Left alone, this episode has 23 trains on time.
  const spoiled = await whatIf(await playEpisode("flatland", { seed: 108n }), ["5:T05=hold"]);
  await viewer.open(await writeReplay(spoiled), "t=0&open=causes");
  await viewer.reviewed();
  const blunder = page.locator("#fold-causes li", { hasText: "Alpha's blunder" });
  await expect(blunder).toContainText(/\+4 trains.*turn 5, order T05 to run/);
  await blunder.getByRole("button", { name: "Try" }).click();
  await expect(page.getByTestId("outcome")).toContainText("19 → 23 on time");
});

test("a click on a last chance goes there, with its order ready to try", async ({ viewer, page }) => {
  const { replay, bytes } = await deadlock();
  const { turn, seat, edit, gain } = (await reviewEpisode(replay, { quick: true })).lastChances.at(-1);
  await viewer.open(bytes);
  await viewer.reviewed();
  await viewer.click(new RegExp(`${replay.episode.seats[seat].alias}'s last chance at turn ${turn}:`));
  await viewer.expectTick((turn - 1) * 16);
  await page.getByTestId("chance").getByRole("button", { name: "Try" }).click();
  await expect(page.getByTestId("outcome")).toContainText(`15 → ${15 + gain}`);
  await expect.poll(() => new URLSearchParams(page.url().split("#")[1]).get("edit")).toBe(formatEdit(edit));
});

test("a deadlock's details stay open while stepping back to see it come", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes);
  await viewer.unfold("Incidents");
  const incident = viewer.panel.locator("[data-kind=deadlock]").first();
  await incident.getByRole("button").first().click();
  await viewer.press("b", "b", "b", "Shift+ArrowLeft");
  await viewer.expectTick(80);
  await expect(incident).toContainText("committed");
  await viewer.click("Inspect", "tab");
  await expect(page.getByText("Still to come")).toBeVisible();
  await expect(incident).toContainText("committed");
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
  expect(early).toMatch(/`5:T04=hold`[^]*None is unexplained/);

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
  await expect(viewer.panel).toContainText("Your last chance");
  await expect(page.getByRole("button", { name: /(Alpha|Beta|Gamma)'s last chance/ })).toHaveCount(0);
  await expect(page.getByTestId("ledger-key")).toContainText("Yours");
  await expect(page.locator(".ledger-rows li").first()).toContainText(/T(19|2[0-4])/);

  await viewer.reviewed();
  await viewer.click("Watch your best play");
  await expect(page).toHaveURL(/edit=/);
  await viewer.press("Space");
  for (const edit of new URLSearchParams(page.url().split("#")[1]).getAll("edit"))
    expect(edit).toMatch(/:T(19|2[0-4])=/);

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
  await viewer.open((await deadlock()).bytes);
  await expect(picker.locator(":checked")).toHaveText("No seat");
  await viewer.open(bytes);
  await expect(picker.locator(":checked")).toContainText("flow:v2");
  await picker.selectOption({ index: 0 });
  await viewer.open(bytes);
  await expect(picker.locator(":checked")).toHaveText("No seat");
});
