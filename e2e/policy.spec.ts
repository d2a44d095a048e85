import { appendFileSync, readFileSync } from "node:fs";
import { playEpisode, writePolicyLog, writeReplay } from "../engine/index.ts";
import { mend, startWalk } from "../tools/walk.ts";
import { violationsIn } from "./axe.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

const drawn = (page) => page.getByRole("list", { name: "Drawn on the board" });

test.describe("the live loop", () => {
  // The command is stopped under the page at the end.
  test.use({ expectedErrors: /net::ERR_/ });

  test("three bugs are found from the timeline, and each save shows its gain", async ({ page, viewer }) => {
    const { address, policy, stop } = await startWalk();
    const timeline = page.getByRole("region", { name: "Timeline" });
    const [thrown, rejected] = [/threw/, /rejected/].map((name) => timeline.getByRole("button", { name }));
    const outcome = page.getByTestId("outcome");
    try {
      await viewer.visit(address);
      await thrown.click();
      await viewer.expectTick(16);
      await expect(viewer.panel).toContainText(/Your policy threw TypeError.*mine\.mjs:27/);
      mend(policy, 0);
      await expect(thrown).toHaveCount(0);

      await rejected.first().click();
      await expect(viewer.panel).toContainText(/rejected: the seat's trains are T07 to T12.*"T17"/);
      expect(await violationsIn(page)).toEqual([]);
      // A what-if gives way to the gain, and says so.
      await page.evaluate(() => (location.hash += "&edit=2:T01=hold"));
      await expect(page.getByTestId("compare-bar")).toContainText("What-if");
      mend(policy, 1);
      await expect(outcome).toHaveText("6 → 9 on time +3");
      await expect(page.getByText("Your change 2:T01=hold was replaced.")).toBeVisible();
      await expect(rejected).toHaveCount(0);

      await viewer.press("Home", "]");
      await viewer.expectTick(23);
      await viewer.press("Shift+ArrowRight", "+");
      await expect(viewer.panel).toContainText("T11 could leave by J6, but waits on");
      await expect(drawn(page)).toContainText("T11's way out");
      await expect(page).toHaveURL(/t=32&unit=.*cam=/);
      const view = page.url();
      mend(policy, 2);
      await expect(outcome).toHaveText("9 → 13 on time +4");
      await expect(viewer.panel).toContainText(/T11\s*route via J6/);
      await page.evaluate(() => dispatchEvent(new Event("blur")));
      expect(page.url()).toBe(view);
      await viewer.press("v");
      await expect(viewer.panel).toContainText("but waits on");

      appendFileSync(policy, "const const");
      await expect(viewer.alert).toContainText(/mine\.mjs:\d+[^]*SyntaxError/);
      await expect(outcome).toHaveText("9 → 13 on time +4");
    } finally {
      stop();
    }
    await expect(page.getByTestId("live")).toHaveText("The command has stopped");
  });
});

const SECRET = "hunter2";

/** A short episode whose policy printed, drew and threw the secret at every turn, as two files. */
async function logged(seed = 1n) {
  const attempts = [];
  const decide = (view, { attempt }) => {
    if (view.turn === 3 && attempt === 1) throw new Error(SECRET);
    return { notes: SECRET };
  };
  const replay = await playEpisode("flatland", {
    seed,
    settings: { maxTicks: "96" },
    seats: ["yielder", decide, "yielder", "yielder"],
    onAttempt: (attempt) => attempts.push(attempt),
    onTrouble() {},
  });
  const drawing = JSON.stringify({ draw: { path: [[3, 3], "J7"], text: SECRET } });
  const output = `<img src=x> ${SECRET} near T08\n${drawing}\n`;
  const log = writePolicyLog(
    replay,
    attempts.map((attempt) => ({ ...attempt, output, module: "exec:sh x.js" })),
  );
  return { "mine.replay": await writeReplay(replay), "mine.replay.log": log };
}

test("a dropped log is searched, stopped on and kept, and stays out of a what-if", async ({
  page,
  context,
  viewer,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await viewer.start();
  await viewer.drop(await logged());
  await viewer.loaded();
  await viewer.click("Log", "tab");
  await page.getByRole("searchbox", { name: "Filter the log by text" }).fill(`${SECRET} near`);
  await expect(viewer.panel.getByRole("status")).toHaveText("7 events");

  await viewer.click("Breakpoint");
  await page.getByRole("combobox", { name: "Stop when" }).selectOption("Log: Your policy failed");
  await viewer.click(/Jump forward/);
  await viewer.expectTick(32);
  await viewer.press("Escape", "3");
  await expect(page).toHaveURL(/panel=turn.*file=/);
  await page.reload();
  await expect(viewer.panel).toContainText(`<img src=x> ${SECRET} near T08`);
  await expect(viewer.panel.locator(".verbatim").getByRole("link").first()).toHaveText("T08");
  await viewer.click("Copy the command that debugs this turn");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe("signalbox ask mine.replay --seat Beta --policy POLICY --turn 3 --inspect");

  await page.evaluate(() => (location.hash += "&edit=3:T01=hold"));
  await expect(viewer.panel).toContainText("no log from turn 3 on");
  await expect(viewer.panel).not.toContainText(SECRET);
  await expect(drawn(page)).toHaveCount(0);
  await viewer.click("Previous turn");
  await expect(viewer.panel).toContainText(SECRET);
});

test("nothing of a log is in what is shared, and a stale one is not shown", async ({ page, viewer }) => {
  const files = await logged();
  await viewer.start();
  await viewer.drop({ "mine.replay": files["mine.replay"] });
  await viewer.loaded();
  await viewer.press("3");
  await viewer.click(/Beta/, "button");
  await viewer.press("Escape");
  async function shared() {
    const made = [await viewer.sharedLink()];
    for (const name of [/Save the board/, /Save the page/])
      made.push(readFileSync(await viewer.download(name), "base64"));
    await viewer.press("Escape");
    return made;
  }
  const [without, bare] = [await shared(), await viewer.picture()];

  await viewer.drop({ "mine.replay.log": files["mine.replay.log"] });
  await expect(drawn(page)).toContainText(SECRET);
  expect((await shared()).map((made, index) => made === without[index])).toEqual([true, true, true]);
  expect(await viewer.picture()).not.toBe(bare);

  await viewer.drop({ ...files, "mine.replay": (await logged(2n))["mine.replay"] });
  await expect(page.getByRole("status").filter({ hasText: "written for another episode" })).toBeVisible();
  await viewer.loaded();
  await expect(drawn(page)).toHaveCount(0);
});
