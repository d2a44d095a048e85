import { readFileSync } from "node:fs";
import { openReplay } from "../engine/index.ts";
import { calmCity, deadlock } from "./episodes.ts";
import { editsIn, expect, test } from "./viewer.ts";

test.use({ withReviews: false });

const expectEdits = (page, edits) => expect.poll(() => editsIn(page)).toEqual(edits);
const settled = (page) => expect(page.getByTestId("what-if-result")).toHaveAttribute("aria-busy", "false");

test("an edit is made, shared and taken back", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=20&panel=what-if");

  await test.step("what is being edited or shared holds still", async () => {
    const pause = page.getByRole("button", { name: "Pause" });
    const order = page.getByLabel("T01", { exact: true });
    await viewer.press("Space");
    await expect.poll(() => viewer.tick()).toBeGreaterThan(24);
    await order.focus();
    await expect(pause).toHaveCount(0);
    const turn = Math.floor((await viewer.tick()) / 16) + 1;
    await order.selectOption("hold");
    await expectEdits(page, [`${turn}:T01=hold`]);

    await viewer.click("Play");
    await viewer.click("Share");
    const [, shared] = /tick (\d+)/.exec(await page.getByRole("dialog").getAttribute("aria-label"));
    expect(await viewer.download(/Save the board/)).toContain(`-tick-${shared}.png`);
    await viewer.expectTick(shared);
    await viewer.press("Escape");
  });

  await test.step("a seat that was handed over can be taken back", async () => {
    await viewer.show("t=80&panel=what-if&edit=2-:Alpha=timetable");
    const playedBy = page.getByLabel("Played by");
    await expect(playedBy).toHaveValue("timetable");
    await playedBy.selectOption("recorded");
    await expectEdits(page, ["2-:Alpha=timetable", "6-:Alpha=recorded"]);
    for (const [tick, player] of [
      [0, "recorded"],
      [79, "timetable"],
      [200, "recorded"],
    ]) {
      await viewer.slider.fill(String(tick));
      await expect(playedBy).toHaveValue(player);
    }
  });

  await test.step("a result is marked, and not shared, while a newer one is being made", async () => {
    await viewer.show("t=80&panel=what-if&edit=6:T21=route:D");
    await settled(page);
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const released = new Promise((resolve) => (window.release = resolve));
      Worker.prototype.postMessage = function (...message) {
        void released.then(() => postMessage.apply(this, message));
      };
    });
    await page.getByLabel("T01", { exact: true }).selectOption("hold");
    await expect(page.getByRole("progressbar", { name: "Making the what-if" })).toBeVisible();
    await viewer.click("Share");
    await page.evaluate(() => window.release());
    const saved = await openReplay(readFileSync(await viewer.download(/Save the what-if/)));
    expect(saved.episode.whatIf.toSorted()).toEqual(["6:T01=hold", "6:T21=route:D"]);
    await viewer.press("Escape");
    await settled(page);
    await expect(page.getByRole("progressbar")).toHaveCount(0);
  });

  await test.step("edits that another replay displaces are one Undo away", async () => {
    await viewer.drop({ "city.replay": (await calmCity()).bytes });
    const notice = page.getByRole("status").filter({ hasText: "was closed" });
    await notice.getByRole("button", { name: "Undo" }).click();
    await expectEdits(page, ["6:T21=route:D", "6:T01=hold"]);
    await settled(page);
  });
});

test("the editor shows what is in force on the side in focus, and changes only what it is told to", async ({
  viewer,
  page,
}) => {
  await viewer.open((await calmCity()).bytes, "t=480&panel=what-if");
  const [corridor, avoid] = [/^corridor$/i, /^avoid$/i].map((name) => page.getByRole("combobox", { name }));
  const dispatch = page.getByRole("slider", { name: /^dispatch/i });
  const recorded = await dispatch.inputValue();
  await dispatch.fill("7");
  await viewer.click("From then on");
  await corridor.selectOption("CENTRE");
  await avoid.selectOption("CENTRE");
  await expect
    .poll(() => editsIn(page).join())
    .toMatch(/^2:\w+\.dispatch=7,2-:\w+\.corridor=CENTRE,2-:\w+\.avoid=CENTRE$/);
  await settled(page);
  await expect(corridor).not.toHaveValue("CENTRE");

  await viewer.click(/^Keep 2:\w+\.dispatch=7/);
  await expect.poll(() => editsIn(page).join()).toMatch(/2-:\w+\.dispatch=7/);
  await viewer.click("Recording");
  await expect(dispatch).toHaveValue(recorded);
  await viewer.click("What-if");
  await expect(dispatch).toHaveValue("7");
});

test("searches find fixes", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=0&panel=what-if&tool=fix");

  await test.step("a double click starts a search, and its fixes go when the question changes", async () => {
    const fixes = viewer.panel.locator(".fixes li");
    await page.getByRole("button", { name: "Search" }).dblclick({ delay: 30 });
    await expect(page.getByTestId("search-note")).toHaveAttribute("data-status", "done");
    await expect(fixes.first()).toBeVisible();
    await page.getByLabel("Whose decisions may change").selectOption({ index: 1 });
    await expect(fixes).toHaveCount(0);
  });

  await test.step("best play, and a turn's best alternative, come to what they promise", async () => {
    const result = page.getByTestId("what-if-result");
    await viewer.show("t=80&panel=turn&turn-seat=3");
    await viewer.click("Find the best alternative");
    await viewer.click(/On time 15 → 18/);
    await viewer.click("What-if", "tab");
    await expect(result).toContainText("18 of 24");

    await viewer.click("Find a fix");
    await page.getByLabel("Most changes").selectOption({ label: "Best play" });
    await viewer.click("Search");
    await expect(page.getByTestId("search-note")).toHaveAttribute("data-status", "done", { timeout: 90_000 });
    const fix = viewer.panel.locator(".fixes button");
    const [, onTime] = /On time 15 → (\d+)/.exec(await fix.textContent());
    expect(Number(onTime)).toBeGreaterThan(18);
    await fix.click();
    await expect(result).toContainText(`${onTime} of 24`);
  });
});
