import { once } from "es-toolkit";
import { playEpisode, writeReplay } from "../engine/index.ts";
import { fileWithPlayer, HOSTILE, tamperedFile } from "../engine/testing/subjects.ts";

const made = (game, options) =>
  once(async () => {
    const replay = await playEpisode(game, options);
    return { replay, bytes: Buffer.from(await writeReplay(replay)) };
  });

/** The episode of the Flatland spec's test vectors: T16, T21 and T23 lock, and 15 trains are on time. */
export const deadlock = made("flatland", {
  seed: 42n,
  seats: ["yielder", "timetable", "yielder", "timetable"],
});

/** For tests in which any replay will do. It is quick to review. */
export const shortRail = made("flatland", { seed: 42n, settings: { maxTicks: "128" } });

/** Four dispatchers deliver 183, 183, 184 and 186. */
export const calmCity = made("gridlock", { seed: 7n });

export const lockedCity = made("gridlock", {
  seed: 42n,
  seats: ["beeline", "beeline", "beeline", "beeline"],
  settings: { fleetSize: "110", orderPeriodTicks: "6", episodeTicks: "2400" },
});

/** Too much work for the page to finish by itself, even on a fast machine. */
export const longCity = made("gridlock", {
  seed: 7n,
  settings: { episodeTicks: "192000", moveTicks: "1", serviceTicks: "2", orderPeriodTicks: "8" },
});

export const EPISODES = { flatland: deadlock, gridlock: lockedCity };

/** A downloaded round: both games, a diverged file, an unreadable one, and files that are not replays. */
export const round = once(async () => ({
  "ereq_deadlock.replay": (await deadlock()).bytes,
  "ereq_second.replay": (await made("flatland", { seed: 108n })()).bytes,
  "ereq_calm.replay": (await calmCity()).bytes,
  "ereq_hostile.replay": await fileWithPlayer(HOSTILE),
  "ereq_diverged.replay": await tamperedFile("gridlock"),
  "ereq_empty.replay": "",
  "index.json": "[]",
  ".DS_Store": "x",
}));
