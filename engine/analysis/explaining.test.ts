import { expect, test, vi } from "vitest";
import { GAMES } from "../games/index.ts";
import { shortReplay } from "../testing/subjects.ts";

test.each(GAMES)("$title plays the episode again only once a history is read", async ({ id }) => {
  const replay = await shortReplay(id);
  const { explainer } = replay;
  const [early, late] = [10, 100].map((tick) => replay.cursor().seek(tick));
  const step = vi.spyOn(Object.getPrototypeOf(early), "step");

  const refs = explainer.directory().map(({ ref }) => ref);
  for (const ref of refs) expect(explainer.inspect(late, ref).status).not.toEqual([]);
  expect(step).not.toHaveBeenCalled();

  for (const ref of refs)
    expect(explainer.inspect(early, ref).history).toBe(explainer.inspect(late, ref).history);
  expect(step).toHaveBeenCalled();
  step.mockRestore();
});
