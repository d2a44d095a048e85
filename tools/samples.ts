// Makes the start page's sample replays, with our own engine.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { playEpisode, writeReplay, type PlayOptions } from "../engine/index.ts";

const FOLDER = join(import.meta.dirname, "../public/samples");
const RAIL_SEATS = ["yielder", "timetable", "yielder", "timetable"];

const SAMPLES: Record<string, [game: string, options: PlayOptions]> = {
  // A deadlock leaves the fleet one train short of par, and one changed order would have got all 24 home.
  "rail-deadlock": ["flatland", { seed: 338n, seats: RAIL_SEATS }],
  // Every train arrives.
  "rail-normal": ["flatland", { seed: 108n, seats: RAIL_SEATS }],
  // The seats finish a few parcels apart.
  "city-calm": ["gridlock", { seed: 3n, seats: ["dispatcher", "beeline", "dispatcher", "beeline"] }],
  // Traffic flows for the first third, and then stops for good.
  "city-gridlock": [
    "gridlock",
    {
      seed: 3n,
      seats: Array<string>(4).fill("beeline"),
      settings: { fleetSize: "110", orderPeriodTicks: "6" },
    },
  ],
};

mkdirSync(FOLDER, { recursive: true });
for (const [name, [game, options]] of Object.entries(SAMPLES)) {
  const replay = await playEpisode(game, options);
  writeFileSync(join(FOLDER, `${name}.replay.gz`), gzipSync(await writeReplay(replay), { level: 9 }));
}
