import { editJson } from "../engine/testing/subjects.ts";
import { calmCity, deadlock, lockedCity } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

async function find(viewer, name) {
  await viewer.click("Inspect", "tab");
  await viewer.page.getByLabel("Find by name").fill(name);
  await viewer.press("Enter");
}

test("a deadlock is traced back", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes);

  await test.step("goes from a deadlock back to the tick the trains committed, and steps both ways", async () => {
    await expect(viewer.panel).toContainText("15 of 24 trains on time");
    await viewer.unfold("Incidents");
    await viewer.click(/T21 and T23 deadlock/);
    await viewer.expectTick(86);
    await viewer.click("Inspect", "tab");
    await viewer.click(/Go to where this began/);
    await viewer.expectTick(84);
    const inspection = page.getByTestId("inspection");
    await expect(inspection).toContainText("T23");
    await expect(page.getByTestId("why")).toContainText("heading into a deadlock");
    await viewer.press(".", ".");
    await expect(inspection).toContainText("In a deadlock");
    await viewer.press("b");
    await expect(inspection).not.toContainText("In a deadlock");
  });

  await test.step("a deadlock's details stay open while stepping back to see it come", async () => {
    await viewer.show("t=0");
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

  await test.step("a click on a stopped train follows its blockers to the root cause", async () => {
    // Following a train puts it in the middle of the board, where the test can click it.
    await viewer.show("t=122&unit=T20&follow=1&panel=summary");
    await viewer.board.hover();
    await expect(page.locator(".tooltip")).toContainText("T20");
    await viewer.board.click();
    const why = page.getByTestId("why");
    await viewer.click(/more in between/);
    await expect(why.getByRole("listitem").first()).toContainText(/T20.*T12/);
    await expect(why).toContainText("T21 is refused by the interlock: T16");
    await expect(why).toContainText("behind the deadlock of T16, T21 and T23");

    await why.getByRole("link", { name: "T16" }).first().click();
    await viewer.press("End");
    await expect(page.getByTestId("inspection"), "the selection survives seeking").toContainText("T16");
  });
});

test("the turns and the log are read", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes);

  await test.step("shows a seat's orders with their changes, and what it was shown", async () => {
    const { replay } = await deadlock();
    const turn = Array.from({ length: 31 }, (_, index) => index + 1).find((number) =>
      replay.explainer.turn(number)[2].decisions.some(({ was }) => was === "run"),
    );
    await viewer.show(`t=${(turn - 1) * 16}&panel=turn`);
    await viewer.panel.getByRole("button", { name: /Gamma/ }).click();
    await expect(viewer.panel).toContainText(`Turn ${turn}`);
    await expect(viewer.panel.locator("dd:has(mark)").first()).toContainText(/(hold|park in S\d) was run/);
    await expect(viewer.panel.locator("details.shown", { hasText: "was shown" })).toContainText("T13");
  });

  await test.step("the log filters, and reads the same however its tick was reached", async () => {
    await viewer.show("t=122&panel=log");
    const latest = viewer.panel.locator("li.now");
    const straight = await latest.textContent();
    await viewer.press("End", "Home");
    await viewer.slider.fill("122");
    await expect(latest).toHaveText(straight);

    await page.getByLabel("Filter the log by text").fill("t13 br");
    await expect(viewer.panel.getByRole("listitem")).toHaveText([/^50/]);
    await viewer.click("50", "link");
    await viewer.expectTick(50);

    // With the pointer still on the list, it follows the keys.
    await page.getByLabel("Filter the log by text").fill("");
    await page.getByLabel("Filter the log by text").blur();
    await viewer.press("End");
    await expect(latest).toBeInViewport();

    await viewer.panel.getByLabel("Only the selection").check();
    const another = viewer.panel
      .getByRole("listitem")
      .filter({ hasText: /by (oncoming )?T13/ })
      .first();
    await another.getByRole("link").first().click();
    await expect(page).toHaveURL(/t=(?!50&|496&)\d+&unit=T13/);
  });

  await test.step("brackets walk the incidents, and a breakpoint jumps or pauses", async () => {
    const { replay } = await deadlock();
    await viewer.show("t=0");
    await viewer.press("]", "]", "[");
    await viewer.expectTick(replay.incidents[0].startTick);

    await viewer.press("Home");
    await find(viewer, "T10");
    await viewer.click("Breakpoint");
    const arrives = replay.explainer.breakpoints.find(({ label }) => /arrives/i.test(label));
    await page.getByLabel("Stop when").selectOption({ label: arrives.label });
    await page.getByLabel("Only the selection").check();
    await page.getByLabel("Pause there when playing").check();
    await viewer.click("Jump forward");
    await viewer.expectTick(200);
    await viewer.press("Escape", "End", "p");
    await viewer.expectTick(200);

    await page.getByLabel("Speed").selectOption({ label: "64×" });
    await viewer.press("Home");
    await viewer.click("Play");
    await viewer.expectTick(200);
    await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(0);
  });
});

test("tells a turn that the fallback played from the policy's own", async ({ viewer, page }) => {
  const bytes = editJson((await calmCity()).bytes, (file) => {
    file.plans.find(({ turn, seat }) => turn === 3 && seat === 1).source = "fallback";
    file.events.push({
      type: "fallback",
      t: 720,
      turn: 3,
      seat: 1,
      attempt: 1,
      cause: "timeout",
      detail: "too slow",
    });
    file.results.fallback_turns[1] = file.results.fallback_causes[1].timeout = 1;
  });
  await viewer.open(bytes);
  await viewer.click("This episode had failures");
  await expect(page.locator("#fold-failures")).toContainText("fallback");
  await viewer.unfold("Incidents");
  await viewer.panel.locator("[data-kind=fallback] > button").click();
  await viewer.expectTick(720);
  await viewer.click("Turn", "tab");
  await expect(viewer.panel).toContainText("Played by the fallback");
  await expect(viewer.panel).toContainText("too slow");
});

test("the diagrams are read", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=0&drawer=ledger");

  await test.step("splits a late train's ticks by cause, and they add up", async () => {
    const { replay } = await deadlock();
    await page.getByRole("region", { name: "Diagrams" }).getByRole("button", { name: /T05/ }).click();
    const key = page.getByTestId("ledger-key");
    await expect(key).toContainText("Broken down");
    for (const split of ["By cause", "By seat waited on"]) {
      await viewer.click(split);
      const [total, ...parts] = (await key.locator("dd").allTextContents()).map(Number);
      expect(total).toBe(replay.ledger.find(({ id }) => id === "T05").total);
      expect(parts.reduce((sum, part) => sum + part)).toBe(total);
    }
  });

  await test.step("a diagram seeks where it is clicked, and zooms", async () => {
    await viewer.show("t=0&unit=T21&drawer=time-space");
    const chart = page.getByRole("img", { name: /Time–space diagram: T21/ });
    const { width } = await chart.boundingBox();
    const tickAfterClickAt = async (share) => {
      await chart.click({ position: { x: width * share, y: 4 } });
      return viewer.tick();
    };
    expect(await tickAfterClickAt(0.5)).toBeCloseTo(248, -0.5);
    await page.mouse.wheel(0, -500);
    await expect(page.getByRole("button", { name: "Whole episode" })).toBeVisible();
    expect(await tickAfterClickAt(0.9)).toBeLessThan(400);
    await viewer.click("Whole episode");
    expect(await tickAfterClickAt(0.9)).toBeCloseTo(446, -0.5);
    await viewer.click("Zoom in on the playhead");
    expect(await tickAfterClickAt(0.5)).toBeCloseTo(372, -0.5);
  });
});

test("traces a queue to its root lane, and says whose vans fill it", async ({ viewer, page }) => {
  const { replay, bytes } = await lockedCity();
  const ring = replay.incidents.find(({ kind }) => kind === "ring");
  const stuck = replay.rules.reasons(replay.cursor().seek(2400)).find(({ reason }) => /queue/i.test(reason));
  await viewer.open(bytes, "t=2400");
  await expect(viewer.panel).toContainText(`Tick ${ring.startTick}`);
  await find(viewer, stuck.id);
  await expect(page.getByTestId("why")).toContainText(/→/);
  await find(viewer, "centre");
  await expect(page.getByTestId("inspection")).toContainText("CENTRE");
  await find(viewer, `lane ${ring.lanes[0]}`);
  await expect(viewer.panel).toContainText(/ring/i);
  await expect(viewer.panel).toContainText(/(Carbon|Oxygen|Germanium|Silicon) \d+/);
});
