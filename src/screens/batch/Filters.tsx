import { useMemo } from "react";
import { withoutCopies } from "../../../engine/report/rows/identity.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { copiesIn, isReadable, playersIn, useChosenRows, variantsIn } from "../../app/batch/rows.ts";
import { STATUSES } from "../../app/batch/table-view.ts";
import { driftTable, filterTable, isScanned, useBatch } from "../../app/batch/table.ts";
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
    <div className="row wrap batch-filters">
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
