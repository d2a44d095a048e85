import { tamperedFile } from "../engine/testing/subjects.ts";
import { calmCity, deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

const heightOf = async (part) => (await part.boundingBox()).height;

test.describe(() => {
  test.use({ viewport: { width: 1280, height: 800 } });

  test("the diagrams have room", async ({ viewer, page }) => {
    await viewer.open((await deadlock()).bytes, "t=0&drawer=ledger");

    await test.step("the ledger shows all its trains, with its key", async () => {
      await expect(page.locator(".ledger-rows li")).toHaveCount(24);
      await expect(page.locator(".ledger-rows")).toBeInViewport({ ratio: 1 });
      await expect(page.getByTestId("ledger-key")).toBeInViewport({ ratio: 1 });
    });

    await test.step("panes are resized and remembered, and a diagram can fill the window", async () => {
      await viewer.show("t=122&drawer=time-space");
      const chart = page.getByRole("img", { name: /Time–space/ });
      const usual = await heightOf(chart);
      expect(usual).toBeGreaterThan(175);
      const { x, y, width } = await page
        .getByRole("separator", { name: "Resize the diagrams" })
        .boundingBox();
      await page.mouse.move(x + width / 2, y);
      await page.mouse.down();
      await page.mouse.move(x + width / 2, y - 100, { steps: 3 });
      await page.mouse.up();
      await expect.poll(() => heightOf(chart)).toBeCloseTo(usual + 100, -1);

      const narrow = (await viewer.panel.boundingBox()).width;
      await page.getByRole("separator", { name: "Resize the panels" }).press("ArrowLeft");
      await expect.poll(async () => (await viewer.panel.boundingBox()).width).toBeGreaterThan(narrow + 20);
      await viewer.expectTick(122);
      await page.reload();
      await expect.poll(() => heightOf(chart)).toBeCloseTo(usual + 100, -1);
      expect((await viewer.panel.boundingBox()).width).toBeGreaterThan(narrow + 20);

      await viewer.click("Fill the window");
      await expect.poll(() => heightOf(chart)).toBeGreaterThan(500);
      expect((await chart.boundingBox()).width).toBeGreaterThan(1200);
      await viewer.click("Bring back the board");
      await expect(viewer.panel).toBeVisible();
    });
  });
});

test("the timeline zooms, and fits every screen", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=0&drawer=series&range=100_200");

  await test.step("the timeline zooms, scrubs within its range, and shares it with the diagrams", async () => {
    const timeline = page.locator(".scrubber");
    const { x, y, width, height } = await timeline.boundingBox();
    await page.mouse.click(x + width / 4, y + height - 3);
    await viewer.expectTick(125);
    await page.mouse.down();
    await page.mouse.move(x + width + 200, y + height - 3, { steps: 4 });
    await page.mouse.up();
    await viewer.expectTick(200);

    await viewer.click("Whole episode");
    await page.mouse.move(x, y + height - 3);
    await page.mouse.wheel(0, -500);
    await expect(page).toHaveURL(/range=0_248/);
    await page.getByRole("img", { name: /over time/ }).click({ position: { x: width / 2, y: 4 } });
    expect(await viewer.tick()).toBeCloseTo(124, -0.5);
  });

  await test.step("when it was decided, and the timeline's zoom, are in view at every size", async () => {
    await viewer.show("t=0&seat=Delta");
    await viewer.reviewed();
    for (const [width, height] of [
      [900, 700],
      [390, 800],
      [360, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(page.getByText(/^Decided by turn \d+$/)).toBeInViewport({ ratio: 1 });
      if (height > 500)
        await expect(page.getByRole("button", { name: "Zoom in on the playhead" })).toBeInViewport({
          ratio: 1,
        });
    }
  });
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });
  const overflows = (part) =>
    part.evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth));

  test("Why is in view, and a drag from a marker scrubs", async ({ viewer, page, context }) => {
    await viewer.open((await deadlock()).bytes, "t=122&unit=T20");
    await expect(page.getByTestId("why").locator(".callout")).toBeInViewport({ ratio: 1 });

    const marker = await page.locator(".scrubber button").first().boundingBox();
    const slider = await viewer.slider.boundingBox();
    const touch = await context.newCDPSession(page);
    const y = marker.y + marker.height / 2;
    for (const [type, x] of [
      ["touchStart", marker.x + marker.width / 2],
      ["touchMove", slider.x + slider.width / 2],
      ["touchMove", slider.x + slider.width * 0.75],
    ]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => viewer.tick()).toBeCloseTo(372, -0.7);
  });

  test("a replay is read and edited by touch", async ({ viewer, page }) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await viewer.open((await deadlock()).bytes, "t=122&unit=T21&follow=1");

    await test.step("a train is selected, and its reason read, by touch", async () => {
      await page.getByRole("button", { name: "Panels" }).tap();
      await viewer.board.tap();
      await page.getByRole("button", { name: /T21.*Why\?/ }).tap();
      await expect(page.getByTestId("why")).toContainText("refused by the interlock");
      await viewer.slider.tap();
      expect(await viewer.tick()).toBeCloseTo(248, -1);
    });

    await test.step("a phone has the whole transport at a thumb's size, and an edit's result in view", async () => {
      await viewer.show("t=80&seat=Delta&panel=what-if");
      await expect(page.locator(".position")).toHaveText(/\/ 496\s*turn 6/, { useInnerText: true });
      let edge = 0;
      for (const name of [
        "Start",
        "Back one turn",
        "Back one tick",
        "Play",
        "Forward one tick",
        "Forward one turn",
        "End",
      ]) {
        const { x, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
        expect([width >= 40, height >= 44, x >= edge + 4], name).toEqual([true, true, true]);
        edge = x + width;
      }
      await page.getByLabel("T21", { exact: true }).selectOption("route:D");
      await expect(page.getByTestId("outcome")).toContainText("15 → 18 on time");
      await expect(page.getByTestId("outcome")).toBeInViewport({ ratio: 1 });
    });
  });

  test("no badge, caption or tooltip is cut off", async ({ viewer, page }) => {
    const second = encodeURIComponent(viewer.urlOf((await calmCity()).bytes));
    await viewer.open(
      await tamperedFile("gridlock"),
      `t=200&drawer=series&layout=split&focus=base&versus=${second}`,
    );
    await expect(page.locator(".caption .standing")).toHaveCount(2);
    await expect(viewer.verification).toHaveText("Diverges at tick 264");
    expect(await overflows(page.locator(".caption, .badge, .badge > span"))).toBe(false);
    await page.locator(".tick-chart").tap({ position: { x: 60, y: 10 } });
    await expect(page.locator(".chart-tip")).toBeInViewport({ ratio: 1 });
    await viewer.slider.fill("400");
    const label = () =>
      page.locator(".scoreboard").evaluate((row) => getComputedStyle(row, "::after").content);
    await expect.poll(label).toContain("Scores as recorded");
  });
});

test("the pointer lights things, and unfolds a chain", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=122&panel=log");

  await test.step("what appears under a pointer at rest is not lit, and what goes is let go", async () => {
    const plain = await viewer.picture();
    await viewer.panel
      .getByRole("link", { name: /^(Alpha|Beta|Gamma|Delta)$/ })
      .last()
      .hover();
    expect(await viewer.picture()).not.toBe(plain);
    await viewer.press("2");
    await expect.poll(() => viewer.picture()).toBe(plain);
    await viewer.press("4");
    await expect(viewer.panel.locator("li.now")).toBeVisible();
    expect(await viewer.picture()).toBe(plain);
  });

  await test.step("a long chain of blockers gives its root first, and folds its middle", async () => {
    const { replay } = await deadlock();
    const simulation = replay.cursor().seek(400);
    const [unit, { steps }] = replay.ledger
      .map(({ ref }) => [ref, replay.explainer.inspect(simulation, ref).why ?? { steps: [] }])
      .sort((a, b) => b[1].steps.length - a[1].steps.length)[0];
    await viewer.show(`t=400&unit=${unit}`);
    const why = page.getByTestId("why");
    await expect(why.locator("h3 + p")).toContainText("deadlock");
    await expect(why.getByRole("listitem")).toHaveCount(4);
    await viewer.click(`${steps.length - 3} more in between`);
    await expect(why.getByRole("listitem")).toHaveCount(steps.length + 1);
  });
});
