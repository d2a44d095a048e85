import { expect, onTestFinished, test, vi } from "vitest";
import { Replay } from "../../../engine/core/replay.ts";
import { shortReplay } from "../../../engine/testing/subjects.ts";
import { scanReplay } from "./scan.ts";

vi.mock("../worker/threads.ts", () => ({ quickThread: null }));

test("on its way to a late tick, a scan lets the page draw and be cancelled", async () => {
  const { rules, episode } = await shortReplay("gridlock");
  const replay = new Replay(rules, episode);
  // Each step of the scan takes 25 ms by this clock.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 25));
  onTestFinished(() => clock.mockRestore());
  const lifetime = new AbortController();
  setTimeout(() => lifetime.abort());

  const preview = { tick: 720, canShow: (tick) => replay.canDraw(tick), show: vi.fn() };
  await expect(scanReplay(replay, lifetime.signal, preview)).rejects.toMatchObject({ name: "AbortError" });
  expect(replay.trusts(720)).toBe(false);
  expect(preview.show).not.toHaveBeenCalled();
});
