import { groupBy, sumBy, uniq } from "es-toolkit";
import type { BatchFile } from "../../engine/input/batch.ts";
import { sharedFolder } from "../../engine/input/folder.ts";
import { HotSpotTally } from "../../engine/report/rows/hot-spots.ts";
import { namingAmong, withoutCopies } from "../../engine/report/rows/identity.ts";
import { lineOf } from "../../engine/report/rows/packed-row.ts";
import { playerTotals, shownTotals, type PlayerTotal } from "../../engine/report/rows/players.ts";
import { checkPlayer, forPlayer } from "../../engine/report/rows/one-player.ts";
import {
  isWholeEvidence,
  LOCKUP_DEFINITION,
  unreadableRow,
  withoutSpots,
  worstFirst,
  type EpisodeRow,
} from "../../engine/report/rows/row.ts";
import { counted } from "../../engine/text/prose.ts";
import { terminalJson } from "../../engine/text/terminal.ts";
import * as columns from "../batch/columns.ts";
import { episodesIn } from "../batch/files.ts";
import { noteUnreadable, runBatch } from "../batch/run.ts";
import { EXIT } from "../errors.ts";
import { isUnread, note, print } from "../io/print.ts";
import { cellsOf, csvLine, tableLines, wrapped, type Columns } from "../io/table.ts";

interface Options {
  json?: boolean;
  csv?: boolean;
  by?: "episode" | "player" | "spot";
  player?: string;
}

const VARIANTS_IN_OVERVIEW = 3;
const SPOTS_IN_OVERVIEW = 3;

export async function run(inputs: string[], options: Options): Promise<void> {
  const { json, csv, by, player } = options;
  const lines = linesOf(await episodesIn(inputs));
  if (json && player === undefined && (!by || by === "episode")) return printAll(lines, String);
  const rows = rowsIn(lines, player);
  if (!json && !csv) return printTables(rows, options);

  const printLines = async <Row>(rows: Iterable<Row> | AsyncIterable<Row>, csvColumns: Columns<Row>) => {
    if (csv) await print(csvLine(Object.keys(csvColumns)));
    await printAll(rows, (row) => (csv ? csvLine(cellsOf(csvColumns, row)) : terminalJson(row)));
  };
  if (!by || by === "episode") return printLines(rows, columns.EPISODE_CSV);
  const { episodes, spots } = await tally(rows);
  return by === "player"
    ? printLines(playerTotals(episodes, player), columns.PLAYER_CSV)
    : printLines(spots(), columns.SPOT_CSV);
}

async function printAll<Row>(rows: Iterable<Row> | AsyncIterable<Row>, textOf: (row: Row) => string) {
  for await (const row of rows) {
    await print(textOf(row));
    if (isUnread()) return;
  }
}

/** Each file's row, as JSON. One that cannot be read has a row too, but the input is bad if all are so. */
async function* linesOf(files: BatchFile[]): AsyncGenerator<string> {
  const lines = runBatch({
    items: files,
    verb: "Scanned",
    work: (thread, file) =>
      thread.run("rowLine", [file]).catch((error) => lineOf(unreadableRow(file.name, error))),
  });
  let isAnyRead = false;
  for await (const { status, json } of lines) {
    isAnyRead ||= status !== "unreadable";
    yield json;
  }
  if (!isAnyRead) process.exitCode = EXIT.badInput;
}

/** Given a player: that player's episodes, with their own figures, and the files that could not be read. */
async function* rowsIn(lines: AsyncIterable<string>, player?: string): AsyncGenerator<EpisodeRow> {
  let passedOver: EpisodeRow[] | null = [];
  for await (const line of lines) {
    const row = JSON.parse(line) as EpisodeRow;
    const own = player === undefined || row.status === "unreadable" ? row : forPlayer(row, player);
    if (!own) passedOver?.push(withoutSpots(row));
    else if (own !== row) passedOver = null;
    if (own) yield own;
  }
  if (passedOver && player !== undefined) checkPlayer(passedOver, player);
}

async function tally(rows: AsyncIterable<EpisodeRow>) {
  const spots = new HotSpotTally();
  const episodes: EpisodeRow[] = [];
  for await (const row of rows) {
    spots.add(row);
    episodes.push(withoutSpots(row));
  }
  const whole = episodes.filter(isWholeEvidence);
  const [unusable, copies] = [episodes.length - whole.length, whole.length - withoutCopies(whole).length];
  if (unusable > 0)
    note(
      `The totals leave out ${counted(unusable, "file")}: unreadable, not verified, a what-if, or cut short.`,
    );
  if (copies > 0)
    note(`The totals count each episode once, and leave out ${counted(copies, "copy", "copies")}.`);
  return {
    episodes,
    spots: (mostByMap?: number): columns.SpotRow[] =>
      spots
        .maps()
        .flatMap(({ game, map, spots }) => spots.slice(0, mostByMap).map((spot) => ({ game, map, ...spot }))),
  };
}

async function printTables(rows: AsyncIterable<EpisodeRow>, { by, player }: Options): Promise<void> {
  const { episodes, spots } = await tally(rows);
  if (by && by !== "episode") noteUnreadable(episodes);
  const players = shownTotals(episodes, namingAmong(episodes), player);
  const folder = sharedFolder(episodes.map(({ file }) => file));
  const problems = episodes.flatMap(({ file, error }) =>
    error ? wrapped(`${file.slice(folder.length)}: ${error}`) : [],
  );
  const parts = {
    episode: [
      tableLines(columns.episodeTable(folder), episodes.sort(worstFirst), columns.SPARE_EPISODE_COLUMNS),
      problems,
    ],
    player: [playerLines(players, by ? Infinity : VARIANTS_IN_OVERVIEW)],
    spot: [tableLines(columns.spotTable(folder), spots(by ? undefined : SPOTS_IN_OVERVIEW))],
  };
  const units = uniq(episodes.flatMap((row) => (row.status === "unreadable" ? [] : row.terms.unit)));
  const notes = [
    folder && by !== "player" && `The files are in ${folder}`,
    units.length > 0 &&
      `Results are ${units.join(", or ")}, as the mean of ${player === undefined ? "the" : `${player}'s`} seats.`,
    player !== undefined &&
      by !== "player" &&
      `Lock-ups, losses and hot spots are ${player}'s own, holds included.`,
    by !== "player" && LOCKUP_DEFINITION,
  ].flatMap((text) => (text ? wrapped(text) : []));
  const shown = [...(by ? parts[by] : Object.values(parts).flat()), notes].filter(
    (lines) => lines.length > 0,
  );
  await print(shown.map((lines) => lines.join("\n")).join("\n\n"));
}

/** One table, with a line above each variant's players. The variants played most come first. */
function playerLines(totals: PlayerTotal[], mostVariants: number): string[] {
  const variants = Object.entries(groupBy(totals, ({ game, variant }) => `${game}, ${variant}`));
  const played = ([, alike]: (typeof variants)[number]) => sumBy(alike, ({ seats }) => seats);
  const shown = variants.sort((a, b) => played(b) - played(a)).slice(0, mostVariants);
  const lines = tableLines(
    columns.PLAYER_TABLE,
    shown.flatMap(([, alike]) => alike),
  );
  const more = variants.length - shown.length;
  return [
    ...lines.splice(0, 1),
    ...shown.flatMap(([variant, alike]) => [wrapped(`${variant}:`), ...lines.splice(0, alike.length)]),
    ...(more > 0 ? [wrapped(`--by player shows ${counted(more, "more variant")}.`)] : []),
  ];
}
