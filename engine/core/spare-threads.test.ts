import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { flatlandExperiments } from "../games/flatland/experiments/experiments.ts";
import { gridlockExperiments as experiments } from "../games/gridlock/experiments/experiments.ts";
import { openReplay, playEpisode, writeReplay } from "../index.ts";
import { lendThreads } from "./spare-threads.ts";
import { runToEnd } from "./work.ts";

const bytes = await writeReplay(
  await playEpisode("gridlock", {
    seed: 5n,
    seats: ["beeline", "dispatcher", "dispatcher", "beeline"],
    settings: { episodeTicks: "480", fleetSize: "12", orderPeriodTicks: "8" },
  }),
);

async function withPauses(steps) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}

it.each([
  ["search", (replay) => experiments.search(replay, { seat: null, changes: 1 })],
  ["review", (replay) => experiments.review(replay, { seat: null })],
])("a %s finds the same alone as with threads that answer, fail or hang", async (_, start) => {
  const [alone, shared, copy] = await Promise.all([1, 2, 3].map(() => openReplay(bytes)));
  const work = experiments.pieces(copy.episode);
  const asked = { answering: 0, failing: 0, hanging: 0 };
  lendThreads(shared.episode, [
    async (piece) => {
      asked.answering++;
      await setImmediate();
      return structuredClone(runToEnd(work(structuredClone(piece))));
    },
    () => Promise.reject(new Error(`Failure ${++asked.failing}`)),
    () => new Promise(() => asked.hanging++),
  ]);
  expect(await withPauses(start(shared))).toEqual(runToEnd(start(alone)));
  expect(asked.answering).toBeGreaterThan(50);
  expect([asked.failing, asked.hanging]).toEqual([1, 1]);
});

it("a Flatland review finds the same alone as with a thread that gets ahead", async () => {
  const railway = await playEpisode("flatland", {
    seed: 3n,
    settings: { trainsPerSeat: "3", maxTicks: "160" },
  });
  const [alone, shared] = await Promise.all([1, 2].map(async () => openReplay(await writeReplay(railway))));
  const work = flatlandExperiments.pieces(railway.episode);
  let answered = 0;
  lendThreads(shared.episode, [
    async (piece) => {
      answered++;
      return structuredClone(runToEnd(work(structuredClone(piece))));
    },
  ]);
  const review = (replay) => flatlandExperiments.review(replay, { seat: null });
  expect(await withPauses(review(shared))).toEqual(runToEnd(review(alone)));
  expect(answered).toBeGreaterThan(1);
});
