import { calmCity, deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("the keyboard moves the playhead", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=170");

  await test.step("the tick field takes what is typed, during play too, and says what it cannot take", async () => {
    const field = page.getByLabel("Go to tick");
    const type = async (text, key) => {
      await field.click();
      await page.keyboard.type(text);
      await viewer.press(key);
    };
    await viewer.press("Space");
    await field.click();
    const clickedAt = await viewer.tick();
    await expect.poll(() => viewer.tick()).toBeGreaterThan(clickedAt + 4);
    await page.keyboard.type("50");
    await viewer.press("Enter");
    await viewer.expectTick(50);
    await expect(viewer.slider).toBeFocused();

    await type("300", "Escape");
    await expect(field).toHaveValue("50");
    await type("abc", "Enter");
    await expect(page.getByText("“abc” is not a tick")).toBeVisible();
    await expect(field).toBeFocused();
    await viewer.press("Escape", "ArrowRight");
    await viewer.expectTick(51);
    await type("1,200", "Enter");
    await viewer.expectTick(496);
    await expect(page.getByText("The episode ends at tick 496")).toBeVisible();
  });

  await test.step("the keys move by tick and by turn, and leave typing alone", async () => {
    await viewer.show("t=20");
    const moves = {
      "Shift+ArrowRight": 32,
      ".": 33,
      b: 32,
      "Shift+ArrowLeft": 16,
      e: 496,
      ",": 0,
      End: 496,
      Home: 0,
    };
    for (const [key, tick] of Object.entries(moves)) {
      await viewer.press(key);
      await viewer.expectTick(tick);
    }
    await viewer.slider.focus();
    await viewer.press("ArrowRight", "Shift+ArrowRight", "Control+e");
    await viewer.expectTick(16);

    await viewer.press("/");
    await expect(page.getByLabel("Find by name")).toBeFocused();
    await page.keyboard.type("be. ,");
    await viewer.expectTick(16);
  });

  await test.step("shortcuts work with Caps Lock, on a Russian layout and with Option", async () => {
    const { replay } = await deadlock();
    await viewer.show("t=20");
    for (const [press, tick] of [
      [{ key: "E", code: "KeyE" }, 496],
      [{ key: "б", code: "Comma" }, 0],
      [{ key: "]", code: "Digit6", altKey: true }, replay.incidents[0].startTick],
    ]) {
      await page.dispatchEvent("body", "keydown", press);
      await viewer.expectTick(tick);
    }
  });
});

test("after a drag, or a list that was opened by the mouse, the arrows still step", async ({
  viewer,
  page,
}) => {
  await viewer.open((await calmCity()).bytes, "t=480&panel=what-if&drawer=series");
  let tick = 480;
  const expectSteps = async (control, read = () => control.inputValue()) => {
    const before = await read();
    await viewer.press("ArrowRight", "ArrowRight");
    await viewer.expectTick((tick += 2));
    expect(await read()).toBe(before);
  };
  const dial = page.getByRole("slider", { name: "Dispatch" });
  await dial.click();
  await expectSteps(dial);
  const dragged = Number(await dial.inputValue());
  await viewer.press("ArrowUp", "Tab", "Shift+Tab", "ArrowRight");
  await expect(dial).toHaveValue(String(dragged + 2));

  const divider = page.getByRole("separator", { name: "Resize the panels" });
  const { x, y } = await divider.boundingBox();
  await page.mouse.move(x, y + 100);
  await page.mouse.down();
  await page.mouse.move(x - 30, y + 100, { steps: 2 });
  await page.mouse.up();
  await expectSteps(divider, () => divider.getAttribute("aria-valuenow"));

  for (const name of ["Series", "Your seat", "Layout", "Stop when"]) {
    if (name === "Stop when") await viewer.click("Breakpoint");
    const list = page.getByRole("combobox", { name, exact: true });
    await list.click();
    await viewer.press("ArrowDown", "Enter");
    await expectSteps(list);
  }
});

test("a control has the keys only for someone who tabs to it", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=80&panel=what-if");

  await test.step("after a control is used, the keys drive playback and leave it as it is", async () => {
    for (const [label, choice] of [
      ["T01", "Hold"],
      ["Speed", "2×"],
    ]) {
      const list = page.getByLabel(label, { exact: true });
      const from = await viewer.tick();
      await list.focus();
      await list.selectOption({ label: choice });
      await viewer.press("ArrowRight", "ArrowRight", "r", "r", "b");
      await viewer.expectTick(from + 1);
      await expect(list.locator("option:checked")).toHaveText(choice);
    }
    const redecide = page.getByLabel("Scripted seats decide afresh");
    await redecide.click();
    await viewer.press("Space");
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await expect(redecide).toBeChecked();

    await viewer.press("End");
    await page.getByRole("button", { name: "Play", exact: true }).focus();
    await viewer.press("Shift+Space");
    await expect.poll(() => viewer.tick()).toBeLessThan(490);
    expect(await viewer.tick()).toBeGreaterThan(248);
  });

  await test.step("someone who tabs to a list keeps its own keys", async () => {
    await viewer.show("t=80&panel=what-if");
    await page.getByLabel("T01", { exact: true }).focus();
    await viewer.press("Tab", "Shift+Tab", "h");
    await expect(page.getByLabel("T01", { exact: true })).toHaveValue("hold");
    await viewer.press("Control+z");
    await expect(page.getByTestId("compare-bar")).toHaveCount(0);
  });
});
