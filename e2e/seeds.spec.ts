// The page is held to the built command's figures, on folders that the command played and serves.
import { meanBy, sum } from "es-toolkit";
import { zipSync } from "fflate";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seriousViolationsIn } from "./axe.ts";
import { expect, test as base } from "./viewer.ts";

const COMMAND = join(import.meta.dirname, "../lib/cli/signalbox.js");

const test = base.extend({
  folders: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const cwd = mkdtempSync(join(tmpdir(), "signalbox-"));
      const run = (line) =>
        execFileSync(process.execPath, [COMMAND, ...line.split(" ")], {
          cwd,
          encoding: "utf8",
          stdio: "pipe",
        });
      run("play flatland --seeds 1-10 --seats timetable,timetable,timetable,timetable -o old");
      run("play flatland --seeds 1-10 --seats yielder,timetable,timetable,timetable -o new");
      run("play flatland --seeds 21-24 --seats yielder,timetable,timetable,timetable -o apart");
      run("play gridlock --seeds 1-6 --seats beeline,dispatcher,dispatcher,dispatcher -o city");
      const names = readdirSync(join(cwd, "city"));
      const participants = ["flow:v1", "flow:v2", "filler", "filler"].map((label, position) => ({
        label,
        position,
      }));
      writeFileSync(
        join(cwd, "city/index.json"),
        JSON.stringify(names.map((local_path) => ({ local_path, participants }))),
      );
      const files = readdirSync(join(cwd, "city")).map((name) => [
        name,
        readFileSync(join(cwd, "city", name)),
      ]);
      writeFileSync(join(cwd, "city.zip"), zipSync(Object.fromEntries(files)));
      const json = (line) =>
        run(`${line} --json`)
          .trim()
          .split("\n")
          .map((row) => JSON.parse(row));
      await use({ cwd, run, json });
      rmSync(cwd, { recursive: true });
    },
    { scope: "worker" },
  ],
  view: async ({ folders: { cwd }, page }, use) => {
    const servers = [];
    await use(async (inputs, params) => {
      const server = spawn(process.execPath, [COMMAND, "view", "--no-open", ...inputs.split(" ")], { cwd });
      servers.push(server);
      await page.goto(`${String(await once(server.stdout, "data")).trim()}&${params}`);
    });
    await page.goto("about:blank");
    for (const server of servers) server.kill();
  },
});

// In one worker, so that the folders are played once.
test.describe.configure({ mode: "default" });
test.use({ withReviews: false });

const number = (text) => Number(text.replace("−", "-").replace(/[^\d.-]/g, ""));

/** Each row of the page's table of figures is one of the command's. */
async function expectFigures(page, markdown) {
  await page.getByText("All the figures").click();
  const rows = await page.locator(".answer tbody tr").all();
  const shown = await Promise.all(rows.map((row) => row.locator("> *").allTextContents()));
  const printed = markdown
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .slice(2);
  expect(shown).toEqual(
    printed.map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    ),
  );
  expect(markdown).toContain(await page.locator(".answer h2").textContent());
}

async function expectPresentable(page) {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousViolationsIn(page)).toEqual([]);
  }
  expect(await page.getByRole("tabpanel").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
  await page.setViewportSize({ width: 1280, height: 800 });
}

test("two folders compare as `compare` does, and a regression opens where it parts", async ({
  viewer,
  page,
  view,
  folders,
}) => {
  const [{ better, worse, same, regressions }] = folders.json("compare old new");
  await view("new old", "tab=compare");
  await expect(page.getByText(`${worse} worse · ${same} the same · ${better} better`)).toBeVisible();
  await expectFigures(page, folders.run("compare old new"));
  await expect(page.getByRole("list", { name: "Worst regressions" }).getByRole("listitem")).toHaveText(
    regressions.map(({ seed, firstDecision }) => RegExp(`Seed ${seed}: .* parting at ${firstDecision[0]}`)),
  );
  await expectPresentable(page);

  await viewer.click("Side by side");
  await expect(page.locator(".board canvas")).toHaveCount(2);
  await viewer.expectTick(/--tick (\d+)/.exec(regressions[0].open)[1]);
  const chosen = page.getByRole("region", { name: "Decisions that differ" }).getByRole("button").first();
  await expect(chosen).toHaveAttribute("aria-pressed", "true");
  await expect(viewer.panel).toContainText(/old-seed-\d+.*new-seed-\d+/);
  await viewer.click("Back to the table");
  await viewer.click("Swap old and new");
  await page.reload();
  await expectFigures(page, folders.run("compare new old"));
});

test("one policy has nobody to be compared with, until a second archive is dropped beside it", async ({
  viewer,
  page,
  folders,
}) => {
  const zipOf = (folder) => {
    const read = (name) => [name, readFileSync(join(folders.cwd, folder, name))];
    return {
      [`${folder}.zip`]: zipSync(Object.fromEntries(readdirSync(join(folders.cwd, folder)).map(read))),
    };
  };
  await viewer.start();
  await viewer.drop(zipOf("old"));
  await viewer.click("Compare", "tab");
  await expect(page.getByText("There is one folder here")).toBeVisible();
  await viewer.drop(zipOf("new"));
  await expectFigures(page, folders.run("compare old new"));
});

test("where it is not clear whose seats are meant, the page asks", async ({
  viewer,
  page,
  view,
  folders,
}) => {
  folders.run("play gridlock --seeds 1-3 --seats dispatcher,beeline,beeline,dispatcher -o swapped");
  await view("city swapped", "tab=compare");
  await expect(page.getByRole("heading", { name: "Which player?" })).toBeVisible();
  await viewer.click("beeline");
  await expectFigures(page, folders.run("compare city swapped --player beeline"));
});

test("where nothing pairs, the page says so", async ({ page, view, folders }) => {
  await view("old apart city", "tab=compare&new=apart/");
  await expect(page.getByText(/^Fewer than two seeds pair, so/)).toBeVisible();
  await expectFigures(page, folders.run("compare old apart"));
  await page.getByLabel("New", { exact: true }).selectOption("city/");
  await expect(page.getByText(/^Nothing pairs, and nothing can be compared/)).toBeVisible();
});

test("a second folder is added to the first", async ({ viewer, page, view, folders }) => {
  await test.step("they compare as `compare` does", async () => {
    await view(join(folders.cwd, "old"), "tab=compare&by=folders");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), viewer.click("Add a folder")]);
    await chooser.setFiles(join(folders.cwd, "new"));
    await expectFigures(page, folders.run("compare old new"));
  });

  await test.step("neither the players' pickers nor a filter on one side changes what two folders give", async () => {
    const verdict = page.locator(".verdict-pictures");
    const figures = await verdict.textContent();
    await viewer.click("Two players");
    await viewer.click("Swap old and new");
    await viewer.click("Two folders");
    await expect(verdict).toHaveText(figures);
    await page.getByLabel("Filter by text").fill("yielder");
    await expect(page.getByTestId("batch-count")).toHaveText(/^10 of /);
    await expect(verdict).toHaveText(figures);
    await expect(page.getByText("no partner")).toHaveCount(0);
  });
});

for (const [folder, player] of [
  ["new", "yielder"],
  ["city", "flow:v1"],
]) {
  test(`${player}'s columns and hot spots are those of \`report --player\``, async ({
    viewer,
    page,
    view,
    folders,
  }) => {
    const rows = folders.json(`report ${folder} --player ${player}`);
    const figures = (row) => [row.lockups, row.lossShare, sum(row.fallbackTurns)];
    expect(rows.map(figures)).not.toEqual(folders.json(`report ${folder}`).map(figures));
    await view(folder, `player=${player}`);
    for (const row of rows) {
      const shown = page.getByRole("row").filter({ hasText: row.file.slice(folder.length + 1) });
      const cells = [
        `${row.result} of ${row.possible}`,
        `${row.lockups}`,
        `${Math.round(100 * row.lossShare)}%`,
        row.mainCause.label,
      ];
      await expect(shown.getByRole("cell")).toContainText(cells);
    }
    const [{ file, worstMoment }] = rows;
    await viewer.click(file.slice(folder.length + 1));
    await viewer.expectTick(worstMoment.tick);
    await page.goBack();

    await viewer.click("Hot spots", "tab");
    const all = folders.json(`report ${folder} --player ${player} --by spot`);
    const [map] = all.map((spot) => spot.map).sort();
    const spots = all.filter((spot) => spot.map === map).slice(0, 40);
    await expect(page.locator(".spot-list li")).toContainText(spots.map(({ label }) => label));
    const texts = await page.locator(".spot-list li .muted").allTextContents();
    expect(texts.map((text) => number(text.split("·").pop()))).toEqual(spots.map(({ weight }) => weight));
  });
}

test("the overview and the players' table have the figures of `report`", async ({
  viewer,
  page,
  view,
  folders,
}) => {
  const rows = folders.json("report new");
  const onTime = meanBy(rows, ({ scores }) => Math.floor(scores[0] / 1000)).toFixed(1);
  const metPar = rows.filter(({ wins }) => wins[0]).length;
  await view("new", "");
  await expect(page.getByRole("region", { name: /^Results in/ })).toContainText(
    `${onTime} trains on time${10 * metPar}% met par`,
  );
  await viewer.click("Players", "tab");
  await expect(page.locator(".player-tables tbody tr")).toHaveText(
    Array(2).fill(RegExp(`^(yielder|timetable)${onTime}.*${metPar} of 10`)),
  );
  await expectPresentable(page);
});

test("an archive holds two versions", async ({ viewer, page, view, folders }) => {
  await test.step("a remembered player's policy is chosen, until the user chooses everyone", async () => {
    await page.addInitScript(
      () => location.host && localStorage.setItem("signalbox.players", '["nobody", "beeline"]'),
    );
    await view("city.zip", "");
    const menu = page.getByLabel("Player", { exact: true });
    await expect(menu.locator(":checked")).toHaveText("flow:v1");
    await menu.selectOption("All players");
    await viewer.click("Players", "tab");
    await page.reload();
    await expect(page.getByTestId("batch-count")).toHaveText("6 episodes");
    await expect(menu.locator(":checked")).toHaveText("All players");
  });

  await test.step("versions are told apart in a table 1,280 pixels wide", async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await viewer.click("Episodes", "tab");
    const names = page.getByRole("row").nth(1).locator(".player-name, .player-name .clipped");
    await expect(names.first()).toHaveText("flow:v1");
    expect(
      await names.evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth).length),
    ).toBe(0);
  });

  await test.step("two versions compare by their labels", async () => {
    await viewer.click("Compare", "tab");
    await expectFigures(page, folders.run("compare city --player flow:v2 --against flow:v1"));
    await viewer.click("Two folders");
    await expect(page.getByText("There is one folder here.")).toBeVisible();
  });

  await test.step("an episode that the command serves has its labels, as a second replay too", async () => {
    await view("city/seed-1.replay --versus city/seed-2.replay", "focus=other");
    await expect(page.locator(".seat-score .player")).toHaveText(["flow:v1", "flow:v2", "filler", "filler"]);
  });
});

test("tactics are those of `review --player`, and an example opens beside the recording", async ({
  viewer,
  page,
  view,
  folders,
}) => {
  folders.run("play flatland --seeds 1-30 --set maxTicks=240 -o yielders");
  const [{ tactics, habits, best }] = folders.json("review yielders --player yielder");
  await view("yielders", "tab=habits");
  await expect(page.getByTestId("batch-count")).toHaveText("30 episodes");
  await viewer.click("yielder");
  await viewer.click("Cancel");
  await expect(page.getByTestId("review-progress")).toContainText(/Stopped at \d+ of 30/);
  // Only the worker for quick jobs may be left.
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1);
  await viewer.click("Carry on");
  await expect(page.getByTestId("review-progress")).toHaveCount(0, { timeout: 120_000 });

  await expect(page.getByTestId("prompt")).toHaveText(best.prompt);
  const shown = page.locator(".habits > li > button");
  await expect(shown).toContainText(tactics.map(({ title, text }) => title + text));
  const worths = (await shown.allTextContents()).map((text) => parseFloat(text));
  expect(worths).toEqual(tactics.map(({ gain }) => expect.closeTo(gain.mean, 0.9)));
  await shown.nth(1).click();
  await expectPresentable(page);

  const [{ tick, gain, edits }] = habits[1].examples;
  await viewer.click("Watch it");
  await viewer.expectTick(tick);
  await expect(page).toHaveURL(RegExp(`edit=${encodeURIComponent(edits[0])}`));
  const outcome = await page
    .getByTestId("compare-bar")
    .getByText(/\d+ → \d+/)
    .textContent();
  const [before, after] = outcome.match(/\d+/g).map(Number);
  expect(after - before).toBe(gain);
  await page.goBack();
  await expect(shown.nth(1)).toHaveAttribute("aria-expanded", "true");
  await expect(page.getByTestId("review-progress")).toHaveCount(0);
});
