import { groupBy } from "es-toolkit";
import { gameNamed } from "../../engine/games/index.ts";
import { HotSpotTally } from "../../engine/report/hotspots.ts";
import { PlayerTally, type PlayerTotal } from "../../engine/report/players.ts";
import { worstFirst, type EpisodeRow, type Rank } from "../../engine/report/row.ts";
import { counted } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import * as columns from "../batch/columns.ts";
import { scanAll } from "../batch/scan-all.ts";
import { note, print, printJson } from "../io/print.ts";
import { alignedLines, cellsOf, csvLine, type Cell, type Columns } from "../io/table.ts";

interface Options {
  json?: boolean;
  csv?: boolean;
  by?: "episode" | "player" | "spot";
}

const SPOTS_IN_OVERVIEW = 3;

export async function run(inputs: string[], { json, csv, by }: Options): Promise<void> {
  const rows = scanAll("report", inputs);
  if (!json && !csv) return printTables(rows, by);

  const printLines = async <Row>(rows: Iterable<Row> | AsyncIterable<Row>, csvColumns: Columns<Row>) => {
    if (csv) await print(csvLine(Object.keys(csvColumns)));
    for await (const row of rows) await (csv ? print(csvLine(cellsOf(csvColumns, row))) : printJson(row));
  };
  if (!by || by === "episode") return printLines(rows, columns.EPISODE_CSV);
  const { players, spots } = await tally(rows);
  return by === "player" ? printLines(players, columns.PLAYER_CSV) : printLines(spots(), columns.SPOT_CSV);
}

async function tally(rows: AsyncIterable<EpisodeRow>, onRow?: (row: EpisodeRow) => void) {
  const players = new PlayerTally();
  const spots = new HotSpotTally();
  let uncounted = 0;
  for await (const row of rows) {
    if (!players.add(row)) uncounted++;
    spots.add(row);
    onRow?.(row);
  }
  if (uncounted > 0) {
    note(
      `The players' totals leave out ${counted(uncounted, "file")}: unreadable, not verified, a what-if, or cut short by a fault or a deadline.`,
    );
  }
  return {
    players: players.totals(),
    spots: (mostByMap?: number): columns.SpotRow[] =>
      spots
        .maps()
        .flatMap(({ game, map, spots }) => spots.slice(0, mostByMap).map((spot) => ({ game, map, ...spot }))),
  };
}

async function withCauses(total: PlayerTotal): Promise<columns.PlayerRow> {
  const { causes } = await gameNamed(total.game).rules();
  return { ...total, causes };
}

async function printTables(rows: AsyncIterable<EpisodeRow>, only: Options["by"]): Promise<void> {
  const episodes: { rank: Rank; cells: Cell[] }[] = [];
  const { players, spots } = await tally(rows, (row) => {
    const rank =
      row.status === "unreadable"
        ? row
        : { status: row.status, lockups: row.lockups, lossShare: row.lossShare };
    episodes.push({ rank, cells: cellsOf(columns.EPISODE_TABLE, row) });
  });
  episodes.sort((a, b) => worstFirst(a.rank, b.rank));

  const table = <Row>(shown: Columns<Row>, rows: Row[]) =>
    rows.length > 0
      ? alignedLines(
          Object.keys(shown),
          rows.map((row) => cellsOf(shown, row)),
        )
      : [];
  const variants = groupBy(
    await Promise.all(players.map(withCauses)),
    ({ game, variant }) => `${game}, ${variant}`,
  );
  const tables = {
    episode: alignedLines(
      Object.keys(columns.EPISODE_TABLE),
      episodes.map(({ cells }) => cells),
    ),
    player: Object.entries(variants).flatMap(([variant, totals], index) => [
      ...(index > 0 ? [""] : []),
      terminalText(variant),
      ...table(columns.PLAYER_TABLE, totals),
    ]),
    spot: table(columns.SPOT_TABLE, spots(only ? undefined : SPOTS_IN_OVERVIEW)),
  };
  const shown = (only ? [tables[only]] : Object.values(tables)).filter((lines) => lines.length > 0);
  await print(shown.map((lines) => lines.join("\n")).join("\n\n"));
}
