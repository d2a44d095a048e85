import { AxeBuilder } from "@axe-core/playwright";
import { fileWithPlayer, HOSTILE, tamperedFile } from "../engine/testing/subjects.ts";
import { deadlock, round } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

const VIEWS = [
  "panel=summary",
  "panel=inspect",
  "panel=turn",
  "panel=log",
  "panel=what-if",
  "drawer=time-space",
  "drawer=ledger",
  "drawer=series",
];

const SUBJECTS = {
  flatland: async () => [(await deadlock()).bytes, "t=122&unit=T21"],
  gridlock: async () => [await fileWithPlayer(HOSTILE.repeat(3)), "t=200&unit=V3"],
};

/** Changes the view in place, as editing the address does. */
async function show(viewer, moment, view) {
  const replay = encodeURIComponent(new URLSearchParams(viewer.page.url().split("#")[1]).get("replay"));
  await viewer.page.goto(`${viewer.site.viewer}#${moment}&${view}&replay=${replay}`);
  await expect(
    viewer.page.locator(`[role=tabpanel][id$="-${view.split("=")[1]}"] > :last-child`),
  ).toBeVisible();
}

/** axe is slow, so it is given only the part that has changed. */
async function expectAccessible(page, screen, part = "html") {
  const { violations } = await new AxeBuilder({ page }).include(part).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      screen,
    )
    .toEqual([]);
}

for (const [colorScheme, game, edit] of [
  ["dark", "flatland", "6:T21=route:D"],
  ["light", "gridlock", "0-:Carbon.dispatch=10"],
]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test(`axe finds nothing serious in a ${game} replay`, async ({ viewer, page }) => {
      const [bytes, moment] = await SUBJECTS[game]();
      await viewer.open(bytes, moment);
      for (const view of VIEWS) {
        await show(viewer, view === "panel=what-if" ? `${moment}&edit=${edit}` : moment, view);
        if (view === "panel=summary") await viewer.reviewed();
        const part = view.startsWith("drawer") ? ".drawer" : ".side";
        await expectAccessible(page, view, /summary|what-if/.test(view) ? "html" : part);
      }
      for (const name of ["Share", "Open", "Keys", "Layers and legend", "Breakpoint"]) {
        await viewer.click(name);
        await expect(page.locator("dialog[open], :popover-open > *")).toBeVisible();
        await expectAccessible(page, name, "dialog[open], :popover-open");
        await viewer.press("Escape");
      }
      await viewer.open(bytes, "");
      await expect(viewer.panel).toContainText("You are watching");
      await viewer.press("Space");
      await expectAccessible(page, "a spectator");
      await viewer.open(await tamperedFile(game), "t=999");
      await expectAccessible(page, "a failed check");
    });

    test("axe finds nothing serious on the start page or in a table", async ({ viewer, page }) => {
      await viewer.start();
      await expectAccessible(page, "start");
      await viewer.drop(await round());
      await expect(page.getByTestId("batch-count")).toHaveText("5 episodes");
      for (const tab of ["Episodes", "Players", "Hot spots", "Compare", "Habits"]) {
        await viewer.click(tab, "tab");
        await expectAccessible(page, tab);
      }
    });
  });
}

for (const [width, height] of [
  [360, 320],
  [390, 800],
  [640, 360],
  [1280, 660],
  [1440, 900],
]) {
  test(`at ${width}×${height} the board has a third of the window, and nothing sticks out`, async ({
    viewer,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    for (const subject of Object.values(SUBJECTS)) {
      const [bytes, moment] = await subject();
      await viewer.open(bytes, moment);
      for (const view of VIEWS) {
        await show(viewer, moment, view);
        const board = await page.locator(".board").boundingBox();
        expect.soft((board.width * board.height) / (width * height), view).toBeGreaterThanOrEqual(1 / 3);
        await expect(viewer.slider).toBeInViewport({ ratio: 1 });
        const overflowing = await page.evaluate(() =>
          [
            ...document.querySelectorAll(
              ".header, .seat-score, .chips, .timeline-bar, .transport, .position, .tab-row, .tab-content",
            ),
          ]
            .filter((part) => part.scrollWidth > part.clientWidth + 1)
            .map((part) => part.className),
        );
        expect.soft(overflowing, view).toEqual([]);
      }
    }
  });
}

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });
  test("a train is selected, and its reason read, by touch", async ({ viewer, page }) => {
    await viewer.open((await deadlock()).bytes, "t=122&unit=T21&follow=1");
    await page.getByRole("button", { name: "Panels" }).tap();
    await viewer.board.tap();
    await page.getByRole("button", { name: /T21.*Why\?/ }).tap();
    await expect(page.getByTestId("why")).toContainText("refused by the interlock");
    await viewer.slider.tap();
    expect(await viewer.tick()).toBeCloseTo(248, -1);
  });
});
