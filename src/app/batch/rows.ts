import { difference, uniq } from "es-toolkit";
import { SEATS } from "../../../engine/core/episode.ts";
import { memoizeWeakly } from "../../../engine/core/memoize.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { namingAmong, withoutCopies } from "../../../engine/report/rows/identity.ts";
import { forPlayer, seatsOf } from "../../../engine/report/rows/one-player.ts";
import { countedRows } from "../../../engine/report/rows/players.ts";
import type { EpisodeRow, ReadableRow } from "../../../engine/report/rows/row.ts";
import { shortName, useBatch, type Table } from "./table.ts";

export const gameTitle = (id: string): string => gameNamed(id).title;

export const variantOf = ({ game, variant }: { game: string; variant: string }): string =>
  `${gameTitle(game)} · ${variant}`;

export const isReadable = (row: EpisodeRow): row is ReadableRow => row.status !== "unreadable";

/** For the player or, with none chosen, for everyone at once, as when par is met. */
export const isWin = (row: ReadableRow, player: string | null): boolean =>
  player ? seatsOf(row, player).some((seat) => row.wins[seat]) : row.wins.every(Boolean);

const ROWS_AND_FILTERS = ["rows", "text", "variant", "status", "player"] as const;

/** A selector that works again only when one of its fields has changed, however many components use it. */
function derived<Key extends keyof Table, Value>(
  keys: readonly Key[],
  derive: (table: Pick<Table, Key>) => Value,
) {
  let last: { from: Pick<Table, Key>; value: Value } | undefined;
  return (table: Pick<Table, Key>): Value => {
    if (!last || keys.some((key) => last?.from[key] !== table[key]))
      last = { from: table, value: derive(table) };
    return last.value;
  };
}

/** Each row as the player's own is made once, so that it keeps its identity while others arrive. */
const narrowing = derived(["player"], ({ player }) =>
  memoizeWeakly((row: ReadableRow) => (player ? forPlayer(row, player) : row)),
);

/** The rows that pass every filter but the player's, with everyone's figures. */
export const matchingRows = derived(ROWS_AND_FILTERS, (table) => {
  const { rows, variant, status } = table;
  const words = table.text?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  const own = narrowing(table);
  const textOf = (row: EpisodeRow) =>
    isReadable(row)
      ? [
          variantOf(row),
          row.map,
          row.seed,
          (own(row) ?? row).mainCause?.label,
          ...row.players,
          ...row.policies,
          ...row.digests,
        ].join(" ")
      : row.error;
  const mentions = (row: EpisodeRow) => {
    const text = `${shortName(row.file)} ${textOf(row)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const matching = rows.filter(
    (row) =>
      (status === null || status === "counted" || row.status === status) &&
      (variant === null || (isReadable(row) && variantOf(row) === variant)) &&
      (words.length === 0 || mentions(row)),
  );
  return status === "counted" ? countedRows(matching) : matching;
});

/** For Compare. A filter may match one episode of a pair, as a cause of loss does, and then it keeps both. */
export const matchingSeeds = derived(ROWS_AND_FILTERS, (table) => {
  const seedOf = (row: EpisodeRow) => (isReadable(row) ? `${variantOf(row)} ${row.seed}` : row.file);
  const seeds = new Set(matchingRows(table).map(seedOf));
  return table.rows.filter((row) => seeds.has(seedOf(row)));
});

/** The matching rows that the chosen player is in: `whole` with everyone's figures, and `own` with the player's. */
const chosenRows = derived(ROWS_AND_FILTERS, (table) => {
  const rows = matchingRows(table);
  if (!table.player) return { whole: rows, own: rows };
  const own = narrowing(table);
  const whole = rows.filter(isReadable).filter(own);
  return { whole, own: whole.map((row) => own(row)!) };
});

export const useChosenRows = (): { whole: EpisodeRow[]; own: EpisodeRow[] } => useBatch(chosenRows);

/** What the page calls the player of a seat. It goes by the whole table, so no filter changes a name. */
export const namingIn = derived(["rows"], ({ rows }) => namingAmong(rows));

/** The files that totals leave out, since another holds the same episode. */
export const copiesIn = derived(
  ["rows"],
  ({ rows }) => new Set(difference(rows, withoutCopies(rows)).map(({ file }) => file)),
);

/** The players, those in the most episodes first. */
export const playersIn = derived(["rows"], (table) => {
  const nameOf = namingIn(table);
  const counts = new Map<string, number>();
  for (const row of table.rows.filter(isReadable)) {
    for (const name of uniq(SEATS.map((seat) => nameOf(row, seat))))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a.localeCompare(b)).map(([name]) => name);
});

export const variantsIn = derived(["rows"], ({ rows }) =>
  uniq(rows.filter(isReadable).map(variantOf)).sort(),
);
