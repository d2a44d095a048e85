import { deadlock } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("another reply is tried", async ({ viewer, page }) => {
  await viewer.open((await deadlock()).bytes, "t=80&panel=turn");

  await test.step("another reply lists what is rejected, and becomes edits that undo in one step", async () => {
    await viewer.panel.getByRole("button", { name: "Delta" }).click();
    await page.getByText("Try another reply").click();
    const box = page.getByLabel("Delta's reply at turn 6");
    const verdict = viewer.panel.locator(".reply-box").getByRole("status");
    await expect(box).toHaveValue(/"train":"T21","verb":"run"/);
    await expect(verdict).toContainText("the decision above");

    await box.fill("I would rather not.");
    await expect(verdict).toContainText("The attempt would fail");
    await expect(page.getByRole("button", { name: "Try this reply" })).toBeDisabled();

    const orders = [
      { train: "t21", verb: "route", via: "d" },
      { train: "T19", verb: "route", via: "D" },
      { train: "<b>", verb: "hold" },
    ];
    await box.fill(`Here you are:\n${JSON.stringify({ orders })}`);
    await expect(verdict).toContainText(
      'Order 3 is rejected: the seat\'s trains are T19 to T24, and “train” is "<b>"',
    );
    await viewer.click("Try this reply");
    await expect(page).toHaveURL(/edit=6%3AT19%3Droute%3AD&edit=6%3AT21%3Droute%3AD/);
    await expect(viewer.verification).toContainText("What-if");
    await expect(verdict).toContainText("the decision above");
    await viewer.press("End");
    await expect(viewer.scores.first()).toHaveText("18235");

    await viewer.press("Control+z");
    await expect(viewer.verification).toContainText("Verified");
    await expect(page).not.toHaveURL(/edit=/);
  });

  await test.step("a reply to the recording is tried on the recording, and not on a what-if that is out of view", async () => {
    await viewer.show("t=80&panel=turn&seat=Delta&edit=2-:T19=hold");
    await viewer.click("Recording");
    await page.getByText("Try another reply").click();
    await page.getByLabel("Delta's reply at turn 6").fill('{"orders": [{"train": "T21", "verb": "hold"}]}');
    await viewer.click("Try this reply");
    await expect(page).toHaveURL(/T21%3Dhold/);
    await expect(page).not.toHaveURL(/T19/);
  });

  await test.step("a reply that was typed outlasts another tab, another turn and a reload", async () => {
    await viewer.show("t=80&panel=turn&seat=Delta&open=reply");
    const box = page.getByLabel("Delta's reply at turn 6");
    await box.fill("half a thought");
    await viewer.click("Log", "tab");
    await viewer.click("Turn", "tab");
    await viewer.click("Next turn");
    await expect(page.getByLabel("Delta's reply at turn 7")).toHaveValue(/"orders"/);
    await viewer.click("Previous turn");
    await page.reload();
    await expect(box).toHaveValue("half a thought");
    await viewer.click("Discard my text");
    await expect(box).toHaveValue(/"orders"/);
    await viewer.click("Undo");
    await expect(box).toHaveValue("half a thought");
  });
});
