import type { Ref } from "../text/prose.ts";
import type { EpisodeRow } from "./row.ts";

export interface HotSpot {
  ref: Ref;
  label: string;
  /** Ticks lost here, over all the episodes. */
  weight: number;
  lockups: number;
  /** Worst first, each with the first tick to look at. */
  episodes: { file: string; tick: number; weight: number; lockups: number }[];
}

export interface MapHotSpots {
  game: string;
  map: string;
  episodes: number;
  /** Worst first. */
  spots: HotSpot[];
}

type Trouble = Pick<HotSpot, "weight" | "lockups">;
const byTrouble = (a: Trouble, b: Trouble) => b.lockups - a.lockups || b.weight - a.weight;

/** Where trouble recurs on each map. What-ifs never happened, so they are left out. */
export function hotSpotsByMap(rows: Iterable<EpisodeRow>): MapHotSpots[] {
  const maps = new Map<string, Omit<MapHotSpots, "spots"> & { spots: Map<Ref, HotSpot> }>();
  for (const row of rows) {
    if (row.status === "unreadable" || row.whatIf) continue;
    const key = `${row.game}/${row.map}`;
    const map = maps.get(key) ?? {
      game: row.game,
      map: row.map,
      episodes: 0,
      spots: new Map<Ref, HotSpot>(),
    };
    maps.set(key, map);
    map.episodes++;
    for (const { ref, label, weight, lockups, tick } of row.hotSpots) {
      const spot = map.spots.get(ref) ?? { ref, label, weight: 0, lockups: 0, episodes: [] };
      map.spots.set(ref, spot);
      spot.weight += weight;
      spot.lockups += lockups;
      spot.episodes.push({ file: row.file, tick, weight, lockups });
    }
  }
  return [...maps.values()].map(({ spots, ...map }) => ({
    ...map,
    spots: [...spots.values()]
      .map((spot) => ({ ...spot, episodes: spot.episodes.sort(byTrouble) }))
      .sort(byTrouble),
  }));
}
