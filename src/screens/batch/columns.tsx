import { clamp, isEqual, meanBy, sum } from "es-toolkit";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { SEATS } from "../../../engine/core/episode.ts";
import { seatsOf } from "../../../engine/report/rows/one-player.ts";
import { checkText, resultText, trustedScores, type ReadableRow } from "../../../engine/report/rows/row.ts";
import { percent } from "../../../engine/text/phrases.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { copiesIn, gameTitle, isWin, namingIn } from "../../app/batch/rows.ts";
import { table, useBatch } from "../../app/batch/table.ts";
import { Clipped, Quoted, SeatMark } from "../../ui/labels.tsx";
import { Bar } from "./pictures.tsx";

/** With a player chosen, a row comes narrowed to that player's own figures. */
export interface Column {
  /** What the address calls it. */
  id: string;
  title: string;
  hint?: string;
  numeric?: boolean;
  /** Null comes last. */
  sortKey(row: ReadableRow, player: string | null): string | number | bigint | null;
  cell(row: ReadableRow, player: string | null): ReactNode;
}

const STATUS_TONES = { verified: "muted", unchecked: "warning", diverged: "severe" };

const ownSeats = (row: ReadableRow, player: string | null): readonly number[] =>
  player ? seatsOf(row, player) : SEATS;

const count = (value: number, tone: string) => <span className={value > 0 ? tone : "muted"}>{value}</span>;

/** A name that does not fit keeps its version, which is what tells it from its neighbour. */
export function PlayerName({ name, className = "" }: { name: string; className?: string }) {
  const [, stem = name, version] = /^(.+?)([:_.-]v?\d+|@\w{1,8})$/s.exec(name) ?? [];
  return (
    <span className={`player-name ${className}`}>
      <Clipped text={stem} />
      {version}
    </span>
  );
}

const withShortDigest = (name: string) => name.replace(/(@[\da-f]{4})[\da-f]{4}$/, "$1");

/** A long name borrows from short ones. Scores have no say, so rows of the same players line up. */
const trackFor = (name: string) => `minmax(0, ${clamp(name.length, 7, 10) + 4}fr)`;

function Status({ row }: { row: ReadableRow }) {
  const isCopy = useBatch((state) => copiesIn(state).has(row.file));
  if (isCopy) {
    return (
      <span className="muted" title="Another file holds the same episode, which counts once.">
        copy
      </span>
    );
  }
  return (
    <span
      className={row.whatIf ? "accent" : row.complete ? STATUS_TONES[row.status] : "warning"}
      title={row.error ?? undefined}
    >
      {row.status === "diverged" ? `diverged at ${row.firstMismatchTick}` : checkText(row)}
    </span>
  );
}

function Players({ row, player }: { row: ReadableRow; player: string | null }) {
  const own = player ? seatsOf(row, player) : [];
  const scores = trustedScores(row);
  // Where the score only dresses up the shared result, four of it would crowd out the names.
  const showsScores = scores && isEqual(scores, row.results);
  const names = useBatch(useShallow((state) => SEATS.map((seat) => namingIn(state)(row, seat))));
  return (
    <span className="players" style={{ gridTemplateColumns: names.map(trackFor).join(" ") }}>
      {names.map((name, seat) => (
        <span key={seat} title={`${terminalText(name)}: ${scores?.[seat] ?? "no score"}`}>
          <SeatMark seat={seat} />
          <PlayerName name={withShortDigest(name)} className={own.includes(seat) ? "own" : "muted"} />
          {showsScores && (row.wins[seat] ? <b>{scores[seat]}</b> : scores[seat])}
        </span>
      ))}
    </span>
  );
}

/** The columns after the file's name, which an unreadable file does not have. */
export const COLUMNS: Column[] = [
  {
    id: "result",
    title: "Result",
    sortKey: ({ result, possible }) => result && result / possible,
    cell: (row, player) =>
      row.result === null ? (
        "–"
      ) : (
        <span className="result" title={`${resultText(row)} ${row.terms.unit}`}>
          <Bar share={row.result / row.possible} tone={isWin(row, player) ? "good" : "accent"} />
          <span>{resultText(row)}</span>
          {isWin(row, player) && <Check className="good" size={13} role="img" aria-label={row.terms.win} />}
        </span>
      ),
  },
  {
    id: "lockups",
    title: "Lock-ups",
    numeric: true,
    sortKey: (row) => row.lockups,
    cell: (row) => count(row.lockups, "severe"),
  },
  {
    id: "lost",
    title: "Lost",
    hint: "The share of ticks that a better policy might have saved",
    numeric: true,
    sortKey: (row) => row.lossShare,
    cell: (row) => (
      <span className="lost">
        <Bar share={row.lossShare} tone="warning" />
        {percent(row.lossShare).replace("under ", "<")}
      </span>
    ),
  },
  {
    id: "cause",
    title: "Main cause of loss",
    sortKey: (row) => row.mainCause?.label ?? null,
    cell: (row) => <span title={row.mainCause?.label}>{row.mainCause?.label ?? "–"}</span>,
  },
  {
    id: "fallbacks",
    title: "Fallbacks",
    hint: "Turns that the game's fallback played",
    numeric: true,
    sortKey: (row) => sum(row.fallbackTurns),
    cell: (row) => count(sum(row.fallbackTurns), "warning"),
  },
  {
    id: "score",
    title: "Players",
    hint: "Sorts by score",
    sortKey(row, player) {
      const scores = trustedScores(row);
      return scores && meanBy(ownSeats(row, player), (seat) => scores[seat]);
    },
    cell: (row, player) => <Players row={row} player={player} />,
  },
  {
    id: "map",
    title: "Map",
    sortKey: (row) => `${row.game} ${row.map}`,
    cell: (row) => (
      <span title={terminalText(`${gameTitle(row.game)} · ${row.map} · ${row.variant}`)}>
        <Quoted text={row.map} />
      </span>
    ),
  },
  {
    id: "seed",
    title: "Seed",
    numeric: true,
    sortKey: (row) => BigInt(row.seed),
    cell: (row) => <span title={row.seed}>{row.seed}</span>,
  },
  {
    id: "check",
    title: "Check",
    sortKey: (row) => (copiesIn(table()).has(row.file) ? "copy" : checkText(row)),
    cell: (row) => <Status row={row} />,
  },
];
