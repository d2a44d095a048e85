import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, useEffect, useMemo, useRef } from "react";
import { worstFirst, type EpisodeRow } from "../../../engine/report/row.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import {
  openAt,
  rememberScroll,
  sortTable,
  toggleTicked,
  useBatch,
  useFilteredRows,
  type Sort,
} from "../../app/batch/table.ts";
import { Quoted } from "../../ui/labels.tsx";
import { COLUMNS } from "./columns.tsx";

const ROW_PIXELS = 34;
const FILE = "File";

function sorted(rows: EpisodeRow[], sort: Sort, player: string | null): EpisodeRow[] {
  const order = (a: unknown, b: unknown) => (a === b ? 0 : (a as number) < (b as number) ? -1 : 1);
  if (!sort) return rows.toSorted((a, b) => worstFirst(a, b) || order(a.file, b.file));
  const column = COLUMNS.find(({ title }) => title === sort.column);
  const keyOf = (row: EpisodeRow) =>
    column ? (row.status === "unreadable" ? null : column.sortKey(row, player)) : row.file;
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort((a, b) => Number(a.key === null) - Number(b.key === null) || sort.direction * order(a.key, b.key))
    .map(({ row }) => row);
}

export function EpisodeTable() {
  const filtered = useFilteredRows();
  const sort = useBatch((state) => state.sort);
  const player = useBatch((state) => state.player);
  const rows = useMemo(() => sorted(filtered, sort, player), [filtered, sort, player]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    initialOffset: useBatch.getState().scrollTop,
    overscan: 6,
  });
  useEffect(() => () => rememberScroll(virtual.scrollOffset ?? 0), [virtual]);

  return (
    <div ref={scroller} className="episodes">
      <div role="table" aria-label="Episodes" aria-rowcount={rows.length + 1}>
        <div role="row" className="head">
          <span role="columnheader">
            <span className="visually-hidden">Compare</span>
          </span>
          {[{ title: FILE, numeric: false }, ...COLUMNS].map(({ title, numeric }) => (
            <Heading key={title} {...{ title, numeric, sort }} />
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
function Heading({ title, numeric, sort }: { title: string; numeric?: boolean; sort: Sort }) {
  const direction = sort?.column === title ? sort.direction : 0;
  const first = numeric ? -1 : 1;
  const next = direction === 0 ? first : direction === first ? (-first as 1 | -1) : null;
  return (
    <span
      role="columnheader"
      className={numeric ? "number" : undefined}
      aria-sort={direction === 0 ? undefined : direction > 0 ? "ascending" : "descending"}
    >
      <button onClick={() => sortTable(next && { column: title, direction: next })}>{title}</button>
    </span>
  );
}

type RowProps = { row: EpisodeRow; index: number; player: string | null };

const Row = memo(function Row({ row, index, player }: RowProps) {
  const { file } = row;
  const ticked = useBatch((state) => state.ticked.includes(file));
  const place = {
    role: "row",
    "aria-rowindex": index + 2,
    style: { top: index * ROW_PIXELS, height: ROW_PIXELS },
  };
  const name = <Quoted text={file} />;
  if (row.status === "unreadable") {
    return (
      <div {...place}>
        <span role="cell" />
        <span role="cell" title={terminalText(file)}>
          {name}
        </span>
        <span role="cell" className="severe reason" title={terminalText(row.error)}>
          Unreadable: <Quoted text={row.error} />
        </span>
      </div>
    );
  }
  return (
    <div {...place} className="readable" onClick={() => openAt(file, row.worstMoment)}>
      <span role="cell" onClick={(event) => event.stopPropagation()}>
        <input
          type="checkbox"
          aria-label={`Compare ${file}`}
          checked={ticked}
          onChange={() => toggleTicked(file)}
        />
      </span>
      <span role="cell" title={terminalText(file)}>
        <button className="link clipped">{name}</button>
      </span>
      {COLUMNS.map((column) => (
        <span key={column.title} role="cell" className={column.numeric ? "number" : undefined}>
          {column.cell(row, player)}
        </span>
      ))}
    </div>
  );
});
