import { uniq } from "es-toolkit";
import { useMemo } from "react";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import {
  filterTable,
  openSideBySide,
  STATUSES,
  useBatch,
  useFilteredRows,
  variantOf,
} from "../../app/batch/table.ts";
import { Select } from "../../ui/controls.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { EpisodeTable } from "./EpisodeTable.tsx";
import { HotSpots } from "./HotSpots.tsx";
import { PlayerTables } from "./PlayerTables.tsx";
import "./batch.css";

const TABS = {
  episodes: { title: "Episodes", Content: EpisodeTable },
  players: { title: "Players", Content: PlayerTables },
  "hot-spots": { title: "Hot spots", Content: HotSpots },
};

export function BatchScreen() {
  const tab = useBatch((state) => state.tab);
  return (
    <main className="batch">
      <Filters />
      <Tabs
        label="Views of the episodes"
        tabs={TABS}
        value={tab}
        onChange={(chosen) => filterTable({ tab: chosen })}
      >
        {tab === "episodes" && <CompareButton />}
      </Tabs>
    </main>
  );
}

function CompareButton() {
  const ticked = useBatch((state) => state.ticked);
  const games = useBatch(
    ({ rows }) => uniq(rows.filter(({ file }) => ticked.includes(file)).map(({ game }) => game)).length,
  );
  const obstacle = ticked.length < 2 ? "Tick two to compare" : games > 1 ? "Different games" : null;
  return (
    <button className="button" disabled={obstacle !== null} onClick={() => openSideBySide(ticked)}>
      {obstacle ?? "Compare"}
    </button>
  );
}

function Filters() {
  const { rows, entries, text, player, variant, status } = useBatch();
  const shown = useFilteredRows().length;
  const [players, variants] = useMemo(() => {
    const readable = rows.filter((row) => row.status !== "unreadable");
    const options = (names: string[]) =>
      uniq(names)
        .sort()
        .map((name): [string, string] => [name, terminalText(name)]);
    return [options(readable.flatMap((row) => row.players)), options(readable.map(variantOf))];
  }, [rows]);

  return (
    <div className="batch-filters">
      <h1 data-testid="batch-count">
        {rows.length < entries.size
          ? `Scanned ${numeral(rows.length)} of ${numeral(entries.size)}`
          : `${shown < rows.length ? `${numeral(shown)} of ` : ""}${counted(rows.length, "episode")}`}
      </h1>
      <input
        type="search"
        aria-label="Filter by text"
        placeholder="File, map, seed or cause"
        value={text}
        onChange={(event) => filterTable({ text: event.target.value })}
      />
      <Select
        label="Player"
        value={player}
        options={[[null, "All players"], ...players]}
        onChange={(chosen) => filterTable({ player: chosen })}
      />
      <Select
        label="Game"
        value={variant}
        options={[[null, "All games"], ...variants]}
        onChange={(chosen) => filterTable({ variant: chosen })}
      />
      <Select
        label="Verification"
        value={status}
        options={[[null, "Any check"], ...STATUSES.map((word): [typeof word, string] => [word, word])]}
        onChange={(chosen) => filterTable({ status: chosen })}
      />
      {rows.length < entries.size && <progress aria-label="Scanning" value={rows.length / entries.size} />}
    </div>
  );
}
