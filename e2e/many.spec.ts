import { mapKeys, mapValues, range } from "es-toolkit";
import { gzipSync, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { round } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

const rowsOf = (page) => page.getByRole("rowgroup").getByRole("row");

async function dropFolder(page, folder) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

async function dropRound(viewer) {
  await viewer.start();
  await viewer.drop(await round());
  await expect(viewer.page.getByTestId("batch-count")).toHaveText("5 episodes");
}

test("a folder is dropped from a disk", async ({ viewer, page }, info) => {
  const folder = info.outputPath("round");
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(await round())) writeFileSync(join(folder, name), content);
  await viewer.start();
  await dropFolder(page, folder);

  await test.step("a dropped folder fills a table, worst first, with each problem as a row", async () => {
    const rows = rowsOf(page);
    await expect(rows).toHaveCount(6);
    await expect(rows.filter({ hasText: "ereq_deadlock" })).toContainText(/15 of 24.*main_a.*verified/);
    const results = (await rows.locator(".result").allTextContents()).map((text) => text.split(" of "));
    const shares = results.map(([result, possible]) => result / possible);
    expect(shares).toHaveLength(5);
    expect(shares).toEqual(shares.toSorted());
    await expect(page.getByText(/A lock-up is a closed circle/)).toHaveCount(1);
    await expect(rows.filter({ hasText: "diverged" })).toContainText("diverged at 264");
    await expect(rows.last()).toContainText(/ereq_empty.*Unreadable.*empty/);
  });

  await test.step("a file that has changed on disk says so when it is opened", async () => {
    rmSync(join(folder, "ereq_calm.replay"));
    await viewer.click("ereq_calm.replay");
    await expect(viewer.alert).toContainText("has changed or gone since it was opened");
  });
});

test("a round is explored", async ({ viewer, page }) => {
  await dropRound(viewer);

  await test.step("players are totalled by variant, and hot spots list their episodes", async () => {
    await viewer.click("Players", "tab");
    const calm = page.getByRole("region", { name: "Gridlock · default" });
    await expect(calm.getByRole("row").nth(1)).toContainText("184.0");
    await expect(page.getByRole("table")).toHaveCount(3);

    await viewer.click("Hot spots", "tab");
    await expect(page.locator(".spot-map canvas")).toBeVisible();
    await viewer.click(/1 lock-up/);
    await viewer.click(/ereq_deadlock/);
    await expect(page.getByRole("heading", { level: 1 })).toContainText("seed 42");
    await viewer.click("Back to the table");
    await viewer.click("Episodes", "tab");
  });

  await test.step("a row opens at its worst moment, and Back returns to the table as it was", async () => {
    await page.getByLabel("Filter by text").fill("flatland");
    await viewer.click("Seed");
    const order = [/ereq_second/, /ereq_deadlock/];
    await expect(rowsOf(page)).toHaveText(order);
    await viewer.click("ereq_deadlock.replay");
    await viewer.expectTick(86);
    await page.goBack();
    await expect(rowsOf(page)).toHaveText(order);

    for (const box of await page.getByRole("checkbox").all()) await box.check();
    await viewer.click(/^Compare/);
    await expect(page.locator(".board canvas")).toHaveCount(2);
  });
});

test("a list of files, as `signalbox view FOLDER` serves it, fills the table", async ({
  viewer,
  page,
  site,
}) => {
  const list = [{ name: "one.replay", url: viewer.urlOf((await round())["ereq_calm.replay"]) }];
  await page.goto(
    `${site.viewer}#batch=${encodeURIComponent(site.publish("list.json", JSON.stringify(list)))}`,
  );
  await expect(rowsOf(page)).toHaveText([/one\.replay.*183.*183.*184.*186/]);
  await page.getByLabel("Filter by text").fill("nothing");
  await expect(page).toHaveURL(/text=nothing/);
  await page.reload();
  await expect(page.getByTestId("batch-count")).toHaveText("0 of 1 episode");
  for (const tab of ["Players", "Hot spots", "Episodes"]) {
    await viewer.click(tab, "tab");
    await expect(page.getByText("No episode matches “nothing”.")).toBeVisible();
  }
  await viewer.click("Clear the filters");
  await expect(rowsOf(page)).toHaveCount(1);
});

test("the order, the place and the ticks survive a reload, Back, and the way back from an episode", async ({
  viewer,
  page,
  site,
}) => {
  const url = viewer.urlOf((await round())["ereq_deadlock.replay"]);
  const list = range(60).map((index) => ({ name: `/home/ann/round/${index}.replay`, url }));
  await page.goto(
    `${site.viewer}#batch=${encodeURIComponent(site.publish("long.json", JSON.stringify(list)))}`,
  );
  await expect(page.getByTestId("batch-count")).toHaveText("1 episode");
  await expect(page.getByText("59 copies")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("ann");
  await viewer.click("File");
  await viewer.click("File");
  await page.locator(".episodes").evaluate((element) => element.scrollTo(0, 20 * 34));
  await page.getByLabel("Compare 38.replay").check();
  await expect(page).toHaveURL(/sort=-file&top=20&ticked=38/);
  const asLeft = async () => {
    await expect(page.getByLabel("Compare 38.replay")).toBeChecked();
    await expect.poll(() => page.locator(".episodes").evaluate((element) => element.scrollTop)).toBe(20 * 34);
  };
  await page.reload();
  await asLeft();

  await viewer.click("37.replay");
  await viewer.loaded();
  await expect(page).toHaveURL(/replay=/);
  await page.reload();
  await viewer.loaded();
  expect(await viewer.sharedLink()).not.toContain("table=");
  await viewer.press("Escape");
  await viewer.click("Back to the table");
  await asLeft();
  await viewer.click("Players", "tab");
  await page.goBack();
  await viewer.loaded();
  await page.goBack();
  await asLeft();

  await viewer.drop({ other: (await round())["ereq_calm.replay"] });
  await viewer.loaded();
  await expect(page.getByRole("button", { name: "Back to the table" })).toHaveCount(0);
});

const ARCHIVES = {
  "round.zip": zipSync,
  "round.tar.gz": async (files) =>
    gzipSync(
      await packTar(
        Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
      ),
    ),
};

for (const [name, pack] of Object.entries(ARCHIVES)) {
  test(`${name} opens as a folder, without its companions and with its labels`, async ({
    viewer,
    page,
    site,
  }) => {
    const participants = [{ position: 2, label: "flow:v2" }];
    const files = {
      ...(await round()),
      "index.json": JSON.stringify([{ local_path: "/elsewhere/ereq_calm.replay", participants }]),
      "manifest.jsonl": "{}",
      "logs/seat0.txt": "started",
    };
    const archive = await pack(
      mapKeys(
        mapValues(files, (content) => Buffer.from(content)),
        (_, path) => `deep/${path}`,
      ),
    );
    await viewer.start();
    await viewer.drop({ [name]: archive.subarray(0, archive.length / 2) });
    await expect(viewer.alert).toContainText("cut off");

    await viewer.drop({ [name]: archive });
    await expect(page.getByTestId("batch-count")).toHaveText("5 episodes");
    await page.getByLabel("Player", { exact: true }).selectOption("flow:v2");
    await expect(rowsOf(page)).toHaveText([/^ereq_calm.replay184 of 200/]);
    await viewer.click("ereq_calm.replay");
    await viewer.loaded();

    await page.goto(`${site.viewer}#batch=${encodeURIComponent(site.publish(name, archive))}`);
    await expect(page.getByTestId("batch-count")).toHaveText("5 episodes");
  });
}

test("a table's address is pasted", async ({ viewer, page, site }) => {
  await test.step("one that does not open leaves the replay, and its query out of the address", async () => {
    await viewer.open((await round())["ereq_calm.replay"], "t=480");
    await viewer.paste(`${site.viewer}#batch=${encodeURIComponent(`${viewer.urlOf("{}")}?hm=hush`)}`);
    await expect(viewer.alert).toContainText(/JSON array.*Still showing/);
    await viewer.expectTick(480);
    expect(page.url()).not.toContain("hush");
  });

  await test.step("one that opens takes its place", async () => {
    const list = JSON.stringify([{ name: "one", url: viewer.urlOf((await round())["ereq_calm.replay"]) }]);
    await viewer.paste(`${site.viewer}#batch=${encodeURIComponent(site.publish("pasted.json", list))}`);
    await expect(page.getByTestId("batch-count")).toHaveText("1 episode");
  });
});

test("a round with a copy in it is dropped", async ({ viewer, page }) => {
  await test.step("a Players row counts what its link lists, with no copy and no failed check", async () => {
    const files = await round();
    await viewer.start();
    await viewer.drop({ ...files, "again.gz": gzipSync(Buffer.from(files["ereq_calm.replay"])) });
    await expect(page.getByText("also 1 copy and 1 unreadable file")).toBeVisible();
    await viewer.click("Players", "tab");
    const players = page.locator(".player-tables tbody tr");
    await expect(players).not.toHaveCount(0);
    for (const row of await players.all()) {
      const episodes = Number((await row.locator("td small").last().textContent()).split(" of ")[1]);
      await row.locator("th button").click();
      await expect(rowsOf(page)).toHaveCount(episodes);
      for (const label of ["Player", "Game", "Verification"])
        await page.getByLabel(label, { exact: true }).selectOption({ index: 0 });
      await viewer.click("Players", "tab");
    }
    await viewer.click("Episodes", "tab");
  });

  await test.step("lost by a reload, it is as it was left when it is dropped again", async () => {
    await page.getByLabel("Verification").selectOption("diverged");
    await page.reload();
    await expect(page.getByText(/Bring it here again/)).toBeVisible();
    await viewer.drop(await round());
    await expect(rowsOf(page)).toHaveText([/ereq_diverged/]);
  });
});
