import { fileWithPlayer, HOSTILE, tamperedFile } from "../engine/testing/subjects.ts";
import { seriousViolationsIn } from "./axe.ts";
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

async function show(viewer, moment, view) {
  await viewer.show(`${moment}&${view}`);
  await expect(
    viewer.page.locator(`[role=tabpanel][id$="-${view.split("=")[1]}"] > :last-child`),
  ).toBeVisible();
}

/** axe is slow, so it is given only the part that has changed. */
async function expectAccessible(page, screen, part) {
  expect.soft(await seriousViolationsIn(page, part), screen).toEqual([]);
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
      await viewer.show("", bytes);
      await expect(viewer.panel).toContainText("You are watching");
      await viewer.press("Space");
      await expectAccessible(page, "a spectator");
      await viewer.show("t=999", await tamperedFile(game));
      await expect(viewer.verification).toContainText("Diverges");
      await expect(viewer.panel).toContainText("The analysis stops");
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

// The panes take their sizes from the window as the page loads.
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
    for (const [game, subject] of Object.entries(SUBJECTS)) {
      await test.step(game, async () => {
        const [bytes, moment] = await subject();
        await (viewer.source ? viewer.show(moment, bytes) : viewer.open(bytes, moment));
        await expect(page.locator("h1")).toContainText(game, { ignoreCase: true });
        await viewer.loaded();
        for (const view of VIEWS) {
          await show(viewer, moment, view);
          await expect(viewer.slider).toBeInViewport({ ratio: 1 });
          const board = await page.locator(".board").boundingBox();
          expect.soft((board.width * board.height) / (width * height), view).toBeGreaterThanOrEqual(1 / 3);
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
      });
    }
  });
}
