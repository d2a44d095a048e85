import { incidentsOf } from "../engine/games/gridlock/analysis/incidents.ts";
import { lockedCity } from "./episodes.ts";
import { expect, test } from "./viewer.ts";

test.use({ withReviews: false });

test("a queue's story steps from filling to filling, and stays on screen at the first", async ({
  viewer,
  page,
}) => {
  const { replay, bytes } = await lockedCity();
  const { startTick, peakTick, focus } = incidentsOf(replay.incidents, "spillback").reduce((a, b) =>
    b.lanes.length > a.lanes.length ? b : a,
  );
  const simulation = replay.cursor().seek(peakTick);
  const { places } = replay.explainer.inspect(simulation, focus).why.queue;
  const rows = page.getByTestId("queue").getByRole("listitem");
  const expectAt = async (index) => {
    await viewer.expectTick(places[index].startTick);
    await expect(rows.nth(index)).toHaveAttribute("aria-current", "true");
    await expect(rows).toHaveCount(places.length);
  };

  await viewer.open(bytes, `t=${peakTick}&unit=V${simulation.state.back[focus.split(":")[1]]}`);
  await page
    .getByTestId("queue")
    .getByRole("link", { name: `tick ${places[0].startTick}` })
    .click();
  await expectAt(0);
  await viewer.press("}", "}");
  await expectAt(2);
  await viewer.click("Previous filling");
  await expectAt(1);

  await expect.poll(() => page.url()).toContain(`t=${places[1].startTick}`);
  await page.reload();
  await expectAt(1);
  await rows.nth(3).locator(".queue-strip").click();
  expect(await viewer.tick()).toBeGreaterThan(places[0].startTick);
  await expect(page.getByTestId("inspection")).toContainText(places[3].label);

  // From the incident's start, the keys go on to the lanes that are still to fill.
  await viewer.open(bytes, `t=${startTick + 1}&unit=${focus}`);
  await expect(rows).not.toHaveCount(places.length);
  await viewer.press("}");
  await expectAt(places.findIndex((place) => place.startTick > startTick));
});
