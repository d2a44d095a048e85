import { useMemo } from "react";
import { withoutCopies } from "../../../engine/report/rows/identity.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { copiesIn, isReadable, playersIn, useChosenRows, variantsIn } from "../../app/batch/rows.ts";
import { STATUSES } from "../../app/batch/table-view.ts";
import { clearFilters, driftTable, filterTable, isScanned, useBatch } from "../../app/batch/table.ts";
import { Select } from "../../ui/controls.tsx";
import { Quoted } from "../../ui/labels.tsx";

/** An address may name one that the batch lacks. It is listed too, so that the menu says what is in force. */
export const optionsFor = (names: string[], chosen?: string | null): [string, string][] =>
  [...names, ...(chosen && !names.includes(chosen) ? [chosen] : [])].map((name) => [
    name,
    terminalText(name),
  ]);

export function Filters() {
  const state = useBatch();
  const { rows, scanned, entries, folder, text, player = null, variant, status } = state;
  const copies = copiesIn(state);
  const all = rows.filter(isReadable).length - copies.size;
  const { whole } = useChosenRows();
  // A filter may match a copy and not its original.
  const shown = useMemo(() => withoutCopies(whole).filter(isReadable).length, [whole]);
  const unreadable = rows.length - all - copies.size;
  const besides = [
    copies.size > 0 && counted(copies.size, "copy", "copies"),
    unreadable > 0 && counted(unreadable, "unreadable file"),
  ].filter(Boolean);

  return (
    <div className="batch-filters">
      <div className="batch-title">
        <h1 data-testid="batch-count">
          {isScanned(state)
            ? `${shown < all ? `${numeral(shown)} of ` : ""}${counted(all, "episode")}`
            : `Scanned ${numeral(scanned)} of ${numeral(entries.size)}`}
        </h1>
        <span className="muted clipped" title={terminalText(folder)}>
          {folder && (
            <>
              in <Quoted text={folder.split(/[/\\]/).at(-2) || folder} />
            </>
          )}
          {isScanned(state) && besides.length > 0 && `${folder && " · "}also ${besides.join(" and ")}`}
        </span>
      </div>
      <input
        type="search"
        aria-label="Filter by text"
        placeholder="File, map, seed or cause"
        value={text ?? ""}
        onChange={(event) => driftTable({ text: event.target.value, top: 0 })}
      />
      <div className="batch-menus">
        <Select
          label="Player"
          value={player}
          options={[[null, "All players"], ...optionsFor(playersIn(state), player)]}
          onChange={(chosen) => filterTable({ player: chosen, oldVersion: null })}
        />
        <Select
          label="Game"
          value={variant}
          options={[[null, "All games"], ...optionsFor(variantsIn(state), variant)]}
          onChange={(chosen) => filterTable({ variant: chosen })}
        />
        <Select
          label="Verification"
          value={status}
          options={[
            [null, "Any check"],
            ...STATUSES.map((word): [typeof word, string] => [
              word,
              word === "counted" ? "counted in totals" : word,
            ]),
          ]}
          onChange={(chosen) => filterTable({ status: chosen })}
        />
      </div>
      {!isScanned(state) && <progress aria-label="Scanning" value={scanned / entries.size} />}
    </div>
  );
}

/** Stands in for a view that has no rows, and says why it has none. */
export function NoMatch() {
  const state = useBatch();
  const { text, player, variant, status, entries } = state;
  if (!isScanned(state)) return <StillReading />;
  const filters = [text?.trim() && `“${text.trim()}”`, player, variant, status].filter(Boolean).join(", ");
  if (entries.size === 0) return <p className="empty muted">This list has no episodes in it.</p>;
  return (
    <div className="empty" role="status">
      <p>
        No episode matches <Quoted text={filters} />.
      </p>
      <button className="button" onClick={clearFilters}>
        Clear the filters
      </button>
    </div>
  );
}

export const StillReading = () => <p className="empty muted">Reading the episodes…</p>;

export const NothingCounts = () => (
  <p className="empty muted">
    None of these episodes counts here: that takes a whole, verified episode that is no what-if.
  </p>
);
