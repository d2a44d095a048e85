import { useVirtualizer } from "@tanstack/react-virtual";
import { uniq } from "es-toolkit";
import { memo, useLayoutEffect, useMemo, useRef } from "react";
import { LOCKUP_DEFINITION, worstFirst, type EpisodeRow } from "../../../engine/report/rows/row.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { openAtWorst, openSideBySide } from "../../app/batch/open-episode.ts";
import { isReadable, useChosenRows } from "../../app/batch/rows.ts";
import type { Sort } from "../../app/batch/table-view.ts";
import {
  driftTable,
  filterTable,
  isScanned,
  shortName,
  table,
  toggleTicked,
  useBatch,
} from "../../app/batch/table.ts";
import { Message, Quoted } from "../../ui/labels.tsx";
import { COLUMNS, type Column } from "./columns.tsx";
import { NoMatch } from "./empty.tsx";
import { Overview } from "./Overview.tsx";

const ROW_PIXELS = 34;
const FILE = { id: "file", title: "File" };

const byName = new Intl.Collator("en", { numeric: true }).compare;

function sorted(rows: EpisodeRow[], sort: Sort, player: string | null): EpisodeRow[] {
  if (sort?.column === FILE.id) return rows.toSorted((a, b) => sort.direction * byName(a.file, b.file));
  const column = COLUMNS.find(({ id }) => id === sort?.column);
  if (!sort || !column) return rows.toSorted(worstFirst);
  const order = (a: unknown, b: unknown) => (a === b ? 0 : (a as number) < (b as number) ? -1 : 1);
  return rows
    .map((row) => ({ row, key: isReadable(row) ? column.sortKey(row, player) : null }))
    .sort((a, b) => Number(a.key === null) - Number(b.key === null) || sort.direction * order(a.key, b.key))
    .map(({ row }) => row);
}

export function EpisodeTable() {
  const { own } = useChosenRows();
  const player = useBatch((state) => state.player ?? null);
  const units = useMemo(() => uniq(own.filter(isReadable).map(({ terms }) => terms.unit)), [own]);
  if (own.length === 0) return <NoMatch />;
  return (
    <div className="episode-view">
      <Overview rows={own} player={player} />
      <Rows chosen={own} player={player} />
      <footer className="row spread batch-key">
        <p className="muted">
          {player ? (
            <>
              The figures are <Quoted text={player} />
              's own, holds included.{" "}
            </>
          ) : null}
          {units.length > 0 &&
            `Results are ${units.join(", or ")}${player ? "" : ", as the mean of the seats"}. `}
          {LOCKUP_DEFINITION}
        </p>
        <CompareButton />
      </footer>
    </div>
  );
}

function CompareButton() {
  const names = useBatch((state) => state.ticked);
  const rows = useBatch((state) => state.rows);
  const ticked = names.flatMap(
    (name) => rows.find((row) => isReadable(row) && shortName(row.file) === name) ?? [],
  );
  const [first, second] = ticked;
  const obstacle = !second ? "Tick two to compare" : first.game !== second.game ? "Different games" : null;
  return (
    <button
      className={obstacle ? "button medium-only" : "button primary"}
      disabled={obstacle !== null}
      onClick={() => openSideBySide(first.file, second.file)}
    >
      {obstacle ?? "Compare these two"}
    </button>
  );
}

function Rows({ chosen, player }: { chosen: EpisodeRow[]; player: string | null }) {
  const sort = useBatch((state) => state.sort);
  const top = useBatch((state) => state.top);
  const scanned = useBatch(isScanned);
  const rows = useMemo(() => sorted(chosen, sort, player), [chosen, sort, player]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    initialOffset: top * ROW_PIXELS,
    overscan: 6,
  });
  const topInSight = () => Math.round((scroller.current?.scrollTop ?? 0) / ROW_PIXELS);
  // After a reload the row that was on top may not have arrived, and where the browser stops short is no choice.
  const isWaiting = useRef(top > 0);
  const stopWaiting = () => (isWaiting.current = false);
  useLayoutEffect(() => {
    if (!scanned && top > 0) return;
    isWaiting.current = false;
    if (topInSight() !== top) scroller.current?.scrollTo({ top: top * ROW_PIXELS });
  }, [top, scanned]);
  const noteScroll = () =>
    !isWaiting.current && topInSight() !== table().top && driftTable({ top: topInSight() });

  return (
    <div
      ref={scroller}
      className="episodes"
      onScroll={noteScroll}
      onWheel={stopWaiting}
      onPointerDown={stopWaiting}
      onKeyDown={stopWaiting}
    >
      <div role="table" aria-label="Episodes" aria-rowcount={rows.length + 1}>
        <div role="row" className="head">
          <span role="columnheader">
            <span className="visually-hidden">Compare</span>
          </span>
          {[FILE, ...COLUMNS].map((column) => (
            <Heading key={column.id} column={column} sort={sort} />
          ))}
        </div>
        <div role="rowgroup" style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index }) => (
            <Row key={rows[index].file} row={rows[index]} index={index} player={player} />
          ))}
        </div>
      </div>
    </div>
  );
}

/** A click sorts by the column, a second turns it round, and a third goes back to worst first. */
function Heading({ column, sort }: { column: Omit<Column, "sortKey" | "cell">; sort: Sort }) {
  const { id, title, numeric, hint } = column;
  const direction = sort?.column === id ? sort.direction : 0;
  const first = numeric ? -1 : 1;
  const next = direction === 0 ? first : direction === first ? (-first as 1 | -1) : null;
  return (
    <span
      role="columnheader"
      className={numeric ? "number" : undefined}
      aria-sort={direction === 0 ? undefined : direction > 0 ? "ascending" : "descending"}
    >
      <button title={hint} onClick={() => filterTable({ sort: next && { column: id, direction: next } })}>
        {title}
      </button>
    </span>
  );
}

type RowProps = { row: EpisodeRow; index: number; player: string | null };

const Row = memo(function Row({ row, index, player }: RowProps) {
  const { file } = row;
  const short = shortName(file);
  const ticked = useBatch((state) => state.ticked.includes(short));
  const place = {
    role: "row",
    "aria-rowindex": index + 2,
    style: { top: index * ROW_PIXELS, height: ROW_PIXELS },
  };
  const name = <Quoted text={short} />;
  if (row.status === "unreadable") {
    return (
      <div {...place}>
        <span role="cell" />
        <span role="cell" title={terminalText(short)}>
          {name}
        </span>
        <span role="cell" className="severe reason" title={terminalText(row.error).replaceAll("`", "")}>
          Unreadable: <Message text={row.error} />
        </span>
      </div>
    );
  }
  return (
    <div {...place} className="readable" onClick={() => openAtWorst(file)}>
      <span role="cell" onClick={(event) => event.stopPropagation()}>
        <input
          type="checkbox"
          aria-label={`Compare ${short}`}
          checked={ticked}
          onChange={() => toggleTicked(short)}
        />
      </span>
      <span role="cell" title={terminalText(short)}>
        <button className="link clipped">{name}</button>
      </span>
      {COLUMNS.map((column) => (
        <span key={column.id} role="cell" className={column.numeric ? "number" : undefined}>
          {column.cell(row, player)}
        </span>
      ))}
    </div>
  );
});
