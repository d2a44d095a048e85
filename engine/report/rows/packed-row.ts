// A city's hot spots are nine tenths of its row. As objects, those of 10,000 rows would fill the page's memory.
import { memoize } from "es-toolkit";
import type { Spot } from "../../core/explainer.ts";
import { terminalJson } from "../../text/terminal.ts";
import type { EpisodeRow, ReadableRow } from "./row.ts";

/** A row as `report --json` prints it. As text it crosses from a thread in a fraction of the time. */
export const lineOf = (row: EpisodeRow) => ({ status: row.status, json: terminalJson(row) });

/** A row without its hot spots, and those as text, which crosses from a worker in one copy. */
export interface PackedRow {
  row: EpisodeRow;
  /** A line a spot: its ref, a tab and its label. */
  places: string;
  figures: string;
}

type Figures = [number, number, number, Spot["weights"], Spot["ticks"]?, Spot["lockupSeats"]?];

export function packRow(row: EpisodeRow): PackedRow {
  if (row.status === "unreadable") return { row, places: "", figures: "[]" };
  const figures = row.hotSpots.map(({ weight, lockups, tick, weights, ticks, lockupSeats }): Figures =>
    ticks || lockupSeats
      ? [weight, lockups, tick, weights, ticks, lockupSeats]
      : [weight, lockups, tick, weights],
  );
  return {
    row: { ...row, hotSpots: [] },
    places: row.hotSpots.map(({ ref, label }) => `${ref}\t${label.replace(/\s/g, " ")}`).join("\n"),
    figures: JSON.stringify(figures),
  };
}

/** What most rows of a batch have in common, though each brings its own copy from the worker. */
const RECURRING = [
  ...(["checked", "terms", "losses", "edits", "wins", "fallbackTurns"] as const),
  ...(["players", "names", "aliases", "kinds", "policies", "digests"] as const),
];

/** The hot spots of a batch's rows, with each place named once. */
export class SpotStore {
  private readonly numbers = new Map<string, number>();
  private readonly places: string[][] = [];
  private readonly byFile = new Map<string, { places: number[]; figures: string }>();

  keep({ row, places, figures }: PackedRow): EpisodeRow {
    if (places) this.byFile.set(row.file, { places: places.split("\n").map(this.numberOf), figures });
    if (row.status === "unreadable") return row;
    for (const key of RECURRING) Object.assign(row, { [key]: this.firstLike(row[key]) });
    return row;
  }

  /** The row as it was before it was packed. */
  whole(row: ReadableRow): ReadableRow {
    const kept = this.byFile.get(row.file);
    if (!kept) return row;
    const hotSpots = (JSON.parse(kept.figures) as Figures[]).map((figures, index): Spot => {
      const [ref, label] = this.places[kept.places[index]];
      const [weight, lockups, tick, weights, ticks, lockupSeats] = figures;
      // JSON has turned a missing list into null.
      return {
        ref,
        label,
        weight,
        lockups,
        tick,
        weights,
        ticks: ticks ?? undefined,
        lockupSeats: lockupSeats ?? undefined,
      };
    });
    return { ...row, hotSpots };
  }

  private readonly firstLike = memoize((value: object) => value, { getCacheKey: JSON.stringify });

  private numberOf = (place: string): number => {
    if (!this.numbers.has(place)) this.numbers.set(place, this.places.push(place.split("\t")) - 1);
    return this.numbers.get(place)!;
  };
}
