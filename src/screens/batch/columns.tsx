import { mean, sum } from "es-toolkit";
import type { ReactNode } from "react";
import { trustedScores, type ReadableRow } from "../../../engine/report/row.ts";
import { percent } from "../../../engine/text/phrases.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { gameTitle } from "../../app/batch/table.ts";
import { Quoted, SeatMark } from "../../ui/labels.tsx";

export interface Column {
  title: string;
  numeric?: boolean;
  /** `player` is the one that the table is filtered to, whose own figures then count. */
  sortKey(row: ReadableRow, player: string | null): string | number | bigint;
  cell(row: ReadableRow, player: string | null): ReactNode;
}

const STATUS_TONES = { verified: "good", unchecked: "warning", diverged: "severe" };

const ofPlayer = (values: number[], row: ReadableRow, player: string | null) =>
  values.filter((_, seat) => player === null || row.players[seat] === player);

const fallbacks = (row: ReadableRow, player: string | null) => sum(ofPlayer(row.fallbackTurns, row, player));

const count = (value: number, tone: string) => <span className={value > 0 ? tone : "muted"}>{value}</span>;

/** The columns after the file's name, which an unreadable file does not have. */
export const COLUMNS: Column[] = [
  { title: "Game", sortKey: (row) => row.game, cell: (row) => gameTitle(row.game) },
  { title: "Map", sortKey: (row) => row.map, cell: (row) => row.map },
  {
    title: "Seed",
    numeric: true,
    sortKey: (row) => BigInt(row.seed),
    cell: (row) => <span title={row.seed}>{row.seed}</span>,
  },
  {
    title: "Players and scores",
    sortKey: (row, player) => mean(ofPlayer(trustedScores(row) ?? [], row, player)) || 0,
    cell: (row) => (
      <span className="players">
        {row.players.map((name, seat) => (
          <span key={seat} title={terminalText(name)}>
            <SeatMark seat={seat} />
            <span className="clipped muted">
              <Quoted text={name} />
            </span>
            {row.wins[seat] ? <b>{trustedScores(row)?.[seat]}</b> : (trustedScores(row)?.[seat] ?? "–")}
          </span>
        ))}
      </span>
    ),
  },
  {
    title: "Check",
    sortKey: (row) => row.status,
    cell: (row) => (
      <span className={row.whatIf ? "accent" : STATUS_TONES[row.status]} title={row.error ?? undefined}>
        {row.status === "diverged"
          ? `diverged at ${row.firstMismatchTick}`
          : row.whatIf
            ? "what-if"
            : row.status}
      </span>
    ),
  },
  {
    title: "Lock-ups",
    numeric: true,
    sortKey: (row) => row.lockups,
    cell: (row) => count(row.lockups, "severe"),
  },
  {
    title: "Fallbacks",
    numeric: true,
    sortKey: fallbacks,
    cell: (row, player) => count(fallbacks(row, player), "warning"),
  },
  {
    title: "Lost",
    numeric: true,
    sortKey: (row) => row.lossShare,
    cell: (row) => percent(row.lossShare),
  },
  {
    title: "Main cause of loss",
    sortKey: (row) => row.mainCause?.label ?? "",
    cell: (row) => <span title={row.mainCause?.label}>{row.mainCause?.label ?? "–"}</span>,
  },
];
