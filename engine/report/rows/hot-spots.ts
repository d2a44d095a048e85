import type { Ref } from "../../text/prose.ts";
import { Copies } from "./identity.ts";
import { byTrouble, isEvidence, withoutSpots, type EpisodeRow } from "./row.ts";

export interface HotSpot {
  ref: Ref;
  label: string;
  /** Ticks lost here, over all the episodes. */
  weight: number;
  lockups: number;
  /** How many episodes lost time here. */
  count: number;
  /** The worst of them, each with the first tick to look at. */
  episodes: { file: string; tick: number; weight: number; lockups: number }[];
}

export interface MapHotSpots {
  game: string;
  map: string;
  episodes: number;
  /** Worst first. */
  spots: HotSpot[];
}

const MOST_EXAMPLES = 50;
const worstOf = (episodes: HotSpot["episodes"]) => episodes.toSorted(byTrouble).slice(0, MOST_EXAMPLES);

type Tally = Omit<MapHotSpots, "spots"> & { spots: Map<Ref, HotSpot> };

/** Adds up rows as they come, so that they need not be kept. */
export class HotSpotTally {
  private readonly tallies = new Map<string, Tally>();
  private readonly copies = new Copies();

  /** Only what is known to have happened counts, and only once. */
  add(row: EpisodeRow): void {
    if (!isEvidence(row) || this.copies.isCopy(withoutSpots(row))) return;
    const { file, game, map } = row;
    const key = `${game}/${map}`;
    const tally: Tally = this.tallies.get(key) ?? { game, map, episodes: 0, spots: new Map() };
    this.tallies.set(key, tally);
    tally.episodes++;
    for (const { ref, label, weight, lockups, tick } of row.hotSpots) {
      // A place where a seat only held its own units counts for that seat alone.
      if (weight === 0 && lockups === 0) continue;
      const spot = tally.spots.get(ref) ?? { ref, label, weight: 0, lockups: 0, count: 0, episodes: [] };
      tally.spots.set(ref, spot);
      spot.weight += weight;
      spot.lockups += lockups;
      spot.count++;
      spot.episodes.push({ file, tick, weight, lockups });
      if (spot.episodes.length === 2 * MOST_EXAMPLES) spot.episodes = worstOf(spot.episodes);
    }
  }

  maps(): MapHotSpots[] {
    return [...this.tallies.values()].map(({ spots, ...map }) => ({
      ...map,
      spots: [...spots.values()]
        .map((spot) => ({ ...spot, episodes: worstOf(spot.episodes) }))
        .sort(byTrouble),
    }));
  }
}

/** Where trouble recurs on each map. */
export function hotSpotsByMap(rows: Iterable<EpisodeRow>): MapHotSpots[] {
  const tally = new HotSpotTally();
  for (const row of rows) tally.add(row);
  return tally.maps();
}
