import { editJson } from "../engine/testing/subjects.ts";
import { playEpisode, writeReplay } from "../engine/index.ts";
import { calmCity, deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("] visits each of the incidents that start at one tick", async ({ viewer, page }) => {
  const bytes = editJson((await calmCity()).bytes, ({ plans, results }) => {
    for (const plan of plans.filter(({ turn }) => turn === 0)) plan.source = "fallback";
    results.fallback_turns.fill(1);
  });
  await viewer.open(bytes, "t=0");
  for (const seat of [0, 1, 2, 3]) {
    await viewer.press("]");
    await expect.poll(() => decodeURIComponent(page.url())).toContain(`unit=seat:${seat}`);
    await viewer.expectTick(0);
  }
});

test("a rail episode is explained", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=0&panel=log");

  await test.step("a stop names its train, and a seat's log has its deadlocks", async () => {
    const { replay } = await deadlock();
    const { tick, refs } = replay.explainer.log().find(({ kind }) => kind === "blocked");
    await viewer.press("n");
    await expect(page.getByText(`Tick ${tick}. Stalls: ${refs[0]}`)).toBeVisible();
    await page.getByLabel("Kind of event").selectOption({ label: "Deadlock closes" });
    await viewer.panel.getByLabel("Seat", { exact: true }).selectOption({ label: "Delta" });
    await expect(viewer.panel).toContainText("T21 and T23 deadlock");
  });

  await test.step("a comparison says how its episodes are unlike", async () => {
    await viewer.show("t=0");
    await viewer.compareWith(
      await writeReplay(await playEpisode("flatland", { seed: 45n, settings: { maxTicks: "120" } })),
    );
    await expect(page.getByTestId("compare-bar")).toContainText("Unlike episodes");
    await expect(viewer.panel).toContainText(
      /The seeds differ.*ticks are counted over the first 120 of each/,
    );
  });
});

test("a calm city's lead is read from its charts", async ({ viewer, page }) => {
  await viewer.open((await calmCity()).bytes, "t=0&drawer=series");

  await test.step("a series' tooltip gives the hovered tick's own figures", async () => {
    const { replay } = await calmCity();
    await page.locator(".tick-chart").hover({ position: { x: 333, y: 30 } });
    const [tick, ...figures] = (await page.locator(".chart-tip").textContent()).match(/\d+/g).map(Number);
    expect(figures).toEqual(
      replay.rules.scoreboard(replay.cursor().seek(tick)).seats.map(({ score }) => score),
    );
  });

  await test.step("the timeline flags the tick from which the winner led", async () => {
    await viewer.show("t=0");
    const [, since] = /^Germanium leads from tick (\d+)$/.exec(await page.locator(".decision").textContent());
    const crown = page.locator(".seat-score", { hasText: "Germanium" }).getByRole("img", { name: "Leading" });
    await viewer.slider.fill(since);
    await expect(crown).toBeVisible();
    await viewer.press("ArrowLeft");
    await expect(crown).toHaveCount(0);
  });
});

test("the badge of a diverged replay gives clues to the rule", async ({ viewer, page }) => {
  const settings = { maxTicks: "160", minDuration: "9", maxDuration: "25" };
  const { episode } = await playEpisode("flatland", { seed: 1n, settings });
  const config = { ...episode.config, minDuration: 8, maxDuration: 24 };
  await viewer.open(await writeReplay({ episode: { ...episode, config } }), "t=0");
  await viewer.verification.click();
  const clue = page.locator("[popover]:popover-open");
  await expect(clue).toContainText("a train breaks down (T15)");
  await expect(clue).toContainText("T15's malfunction_left as 3; our simulation gives 2");
});
