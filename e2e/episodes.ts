import { once } from "es-toolkit";
import { playEpisode, writeReplay } from "../engine/index.ts";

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

/** Four dispatchers deliver 183, 183, 184 and 186. */
export const calmCity = made("gridlock", { seed: 7n });

export const lockedCity = made("gridlock", {
  seed: 42n,
  seats: ["beeline", "beeline", "beeline", "beeline"],
  settings: { fleetSize: "110", orderPeriodTicks: "6", episodeTicks: "2400" },
});

export const EPISODES = { flatland: deadlock, gridlock: lockedCity };
